from libc cimport math

from glsim.drawing.arguments cimport as_color, as_number, as_point
from glsim.drawing.pen cimport CTransform, Pen
from glsim.vectors cimport vec2

cdef Pen pen
cdef CTransform[100000] _saved
cdef Py_ssize_t _MAX_DEPTH
cdef double _RADIANS_PER_DEGREE
