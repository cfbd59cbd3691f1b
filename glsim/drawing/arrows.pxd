from glsim.drawing.arguments cimport as_color, as_number, as_point
from glsim.drawing.pen cimport Pen, add_shape_at
from glsim.vectors cimport vec2

cdef Pen pen
cdef bytes INVISIBLE
cdef int LINE, TRIANGLE
