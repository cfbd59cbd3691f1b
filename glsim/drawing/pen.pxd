from glsim.drawing.draw_list cimport bytes_of, pack_shape

cdef class Pen:
    cdef public object background, matrix, outlines, shared_outlines, assets
    cdef public double line_width
    cdef public list stack
    cdef public bint in_frame
    cdef public Py_ssize_t at, corners

cdef Pen _pen
cdef Py_ssize_t _TAPE_BYTES

cpdef need_room(Py_ssize_t count)
cpdef add_shape(unsigned int kind, matrix, bytes color, bytes color2=*, size=*)
