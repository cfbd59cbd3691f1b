from glsim.drawing.arguments cimport as_color, as_number, as_point
from glsim.drawing.pen cimport Pen, add_shape, add_shape_at
from glsim.vectors cimport vec2

cdef Pen pen
cdef bint _SHORTCUT
cdef bytes INVISIBLE
cdef int BOX, CIRCLE, LINE, POINT, STAR
cdef double _SHORTEST_TIP

cdef _add_line(bytes color0, bytes color1, double x, double y, double dx, double dy)
