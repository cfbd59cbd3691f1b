cimport cython

ctypedef (double, double, double, double, double, double, int) CTransform

cdef class Pen:
    cdef public CTransform transform
    cdef public double line_width
    cdef public Py_ssize_t first, end, limit, depth, outer_depth, corners
    cdef public bint in_frame
    cdef public list views
    cdef public dict view_indices, shared_outlines, assets
    cdef public object background, outlines, _watcher

cdef Pen _pen
cdef object _tape
cdef Py_ssize_t _MAX_CORNERS_PER_FRAME, _SHAPE_BYTES, _TAPE_BYTES, _CORNER_BYTES
cdef unsigned int _ALPHA_UNIT
cdef double[:, :] _x_axes, _y_axes, _origins
cdef double[:] _line_widths
cdef float[:] _inner_radii
cdef unsigned int[:] _colors, _colors2, _indices, _corner_counts
cdef unsigned short[:] _kinds, _views

@cython.locals(xx=double, xy=double, yx=double, yy=double, x=double, y=double, view=int)
cpdef add_shape(
    int kind, bytes color, bytes color2, double line_width, double width, double height,
    unsigned int index=*, unsigned int corner_count=*, double inner_radius=*,
)

@cython.locals(xx=double, xy=double, yx=double, yy=double, x=double, y=double, view=int)
cpdef add_shape_at(
    int kind, bytes color, bytes color2, double line_width,
    double px, double py, double ax, double ay, double bx, double by,
    unsigned int index=*, unsigned int corner_count=*,
)

@cython.locals(row=size_t)
cdef _write(
    tape, size_t offset, double xx, double xy, double yx, double yy, double x, double y,
    double line_width, bytes color, bytes color2,
    unsigned int index, unsigned int corner_count, double inner_radius, int kind, int view,
)

cpdef add_asset(int kind, bytes color, double width, double height, asset)
cpdef Py_ssize_t corners_index(bytes corners) except -1
