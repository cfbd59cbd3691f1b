from glsim.drawing.arguments cimport as_color, as_number, as_point
from glsim.drawing.draw_list cimport bytes_of, pack_shape
from glsim.drawing.pen cimport Pen, add_shape
from glsim.vectors cimport vec2

cdef Pen pen
cdef object tape, _line
cdef float[::1] _line_along, _line_start
cdef bytes INVISIBLE
cdef Py_ssize_t SHAPE_BYTES
cdef unsigned int BOX, CIRCLE, LINE, POINT, STAR

cdef _add_line(bytes color0, bytes color1, double x, double y, double dx, double dy)
