from glsim.drawing.arguments cimport as_color, as_number, as_point
from glsim.drawing.pen cimport Pen
from glsim.vectors cimport vec2

cdef Pen pen
cdef object _shift
cdef float[::1] _shift_origin
cdef Py_ssize_t _MAX_DEPTH
