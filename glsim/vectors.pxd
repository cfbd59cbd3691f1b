from libc cimport math

from glsim.support.members cimport Member, reference_count, stored
from glsim.support.triples cimport number

# x and y are objects, not doubles, so that `v.x = 1` keeps its int as it does uncompiled.
cdef class vec2:
    cdef public object x, y

cdef class _VectorMember(Member):
    pass

cdef vec2 _blank()
cdef tuple _pair(v)
cdef _fill(v, given)
cdef _like(model, parts)
cdef vec2 _term(v)
