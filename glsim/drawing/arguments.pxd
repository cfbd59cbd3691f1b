cimport cython

from glsim.colors cimport RGB
from glsim.support.triples cimport number
from glsim.vectors cimport vec2

cpdef double as_number(call, name, value) except? -1
cpdef vec2 as_point(call, name, value)

@cython.locals(color=RGB)
cpdef bytes as_color(call, name, value)
