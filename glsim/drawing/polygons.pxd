from glsim.drawing.arguments cimport as_color, as_number, as_point
from glsim.drawing.pen cimport Pen, add_shape, add_shape_at, corners_index
from glsim.vectors cimport vec2

cdef Pen pen
cdef bytes INVISIBLE, _UNIT_SQUARE, _UNIT_TRIANGLE
cdef int POLYGON, REGULAR, TRIANGLE

cdef _add_regular(double radius, double degrees, int count, bytes fill, bytes stroke)
cdef _triangle(call, bytes fill, bytes stroke, edge, v0, v1, v2)
cdef _add_wired_box(bytes stroke, double width, double height)
