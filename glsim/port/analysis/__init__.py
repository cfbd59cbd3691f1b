"""What is true of the whole program, which decides where Python needs more than the plain words."""

from glsim.port import tree
from glsim.port.analysis.checks import Checks
from glsim.port.analysis.effects import Effects
from glsim.port.analysis.flows import Flows
from glsim.port.analysis.iterators import Iterators
from glsim.port.analysis.lifetimes import Lifetimes
from glsim.port.analysis.pointers import Pointers
from glsim.port.analysis.references import References
from glsim.port.analysis.sharing import Sharing
from glsim.port.analysis.signs import Signs


class Facts:
    """The results of every analysis."""

    def __init__(self, program: tree.Program) -> None:
        self.flows = Flows(program)
        self.effects = Effects(self.flows)
        self.references = References(self.flows, self.effects)
        self.pointers = Pointers(self.flows)
        self.iterators = Iterators(self.flows, self.effects, self.references)
        self.lifetimes = Lifetimes(self.flows)
        self.sharing = Sharing(self.flows, self.effects, self.references, self.lifetimes)
        self.signs = Signs(self.flows, self.effects)
        self.checks = Checks(self.flows, self.effects, self.references)
