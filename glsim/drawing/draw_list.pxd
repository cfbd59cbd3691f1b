# draw_list.py is not compiled. Compiled callers get these in place of its two library calls, which
# would take longer than all the rest of a drawing call.
from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.string cimport memcpy

cdef extern from *:
    """
    static PyTypeObject* matrix_type;
    static Py_ssize_t matrix_offset;

    /* Asking for a buffer is slow, so only the first matrix is asked where its floats lie. */
    static inline const char* bytes_of(PyObject* matrix) {
        if (Py_TYPE(matrix) != matrix_type) {
            Py_buffer view;
            if (PyObject_GetBuffer(matrix, &view, PyBUF_FULL_RO) < 0) return NULL;
            matrix_type = Py_TYPE(matrix);
            matrix_offset = (char*) view.buf - (char*) matrix;
            PyBuffer_Release(&view);
        }
        return (char*) matrix + matrix_offset;
    }
    """
    const char* bytes_of(matrix) except NULL

cdef inline int pack_shape(
    tape, Py_ssize_t offset, const char* matrix, float a, float b, float c, float d,
    color, color2, unsigned int kind,
) except -1:
    cdef float[4] size = [a, b, c, d]
    cdef const char* color_bytes = color
    cdef const char* color2_bytes = color2
    cdef Py_buffer view
    PyObject_GetBuffer(tape, &view, PyBUF_WRITABLE)
    cdef char* shape = <char*> view.buf + offset
    cdef bint fits = offset + 64 <= view.len
    PyBuffer_Release(&view)
    if not fits:
        raise ValueError("the buffer is full")
    memcpy(shape, matrix, 36)
    memcpy(shape + 36, size, 16)
    memcpy(shape + 52, color_bytes, 4)
    memcpy(shape + 56, color2_bytes, 4)
    memcpy(shape + 60, &kind, 4)
    return 0
