"""Balls that rest on each other: stiff, damped springs that remember their load.

This is Erin Catto's idea of warm-started soft contacts in small substeps. Each substep starts from
the last one's impulses and corrects them once, so a pile finds its forces over time.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glsim.physics.compiling import helper, inlined, kernel
from glsim.physics.records import Floats, Records

# At rest a contact's impulse is at most STIFFNESS * mass * overlap / h. One correction a substep is
# stable only below a stiffness of 2, and the distance from that limit is the pile's damping.
# Over-correcting would raise the limit, but a gain of just 1.15 keeps a deep pile trembling.
STIFFNESS = 1.6
LEAK = 0.02
BROKEN = 1.0  # radii of overlap at which a contact is given up, and its balls are moved apart
LAYERS = 3  # of balls, whose weight a contact expects before it feels it
COLOURS = 32
BATCH = 1024  # contacts whose balls fit in the processor's nearest caches


def spring(firmness: float, length: float) -> tuple[float, float, float]:
    """The gain, memory and push-out of `press`, for a share of STIFFNESS.

    `length` is this substep as a share of the longest allowed. A shorter one corrects less, by just
    so much that the pile is the same material whatever dt is.
    """
    gain = 2.0 * length**2 / (1.0 + length**2)
    leak = LEAK / length
    return gain, 1.0 - gain * leak, firmness * STIFFNESS * leak


@kernel
def press(
    balls: Records, contacts: Records, h: float, gain: float, memory: float, push_out: float
) -> None:
    """Correct each contact's impulse, which `accelerate` has already applied once more.

    Gap, speed and impulse are all measured along the line of centres without normalising it, which
    spares a square root.
    """
    half_per_h = 0.5 / h
    for contact in contacts:
        a, b = balls[contact.a], balls[contact.b]
        dx, dy = a.x - b.x, a.y - b.y
        touching = (a.radius + b.radius) ** 2
        squared = dx * dx + dy * dy
        share_a, share_b = a.inverse_mass, b.inverse_mass
        per_squared_share = 1.0 / (max(squared, 0.25 * touching) * (share_a + share_b))

        # Balls apart may close the gap in this substep; balls that overlap must part slowly.
        gap = (squared - touching) * half_per_h
        avx, avy, bvx, bvy = a.vx, a.vy, b.vx, b.vy
        excess = (avx - bvx) * dx + (avy - bvy) * dy + max(gap, push_out * gap)
        old_x, old_y = contact.impulse_x, contact.impulse_y
        kept = (old_x * dx + old_y * dy) * (memory * (share_a + share_b))
        impulse = max(kept - gain * excess, 0.0) * per_squared_share

        contact.impulse_x, contact.impulse_y = impulse * dx, impulse * dy
        more_x, more_y = impulse * dx - old_x, impulse * dy - old_y
        a.vx, a.vy = avx + more_x * share_a, avy + more_y * share_a
        b.vx, b.vy = bvx - more_x * share_b, bvy - more_y * share_b


@kernel
def sum_support(balls: Records, supports: Records, contacts: Records, scale: float) -> None:
    """Total each ball's remembered impulses, scaled for a substep of another length."""
    were_in_contact, count = np.empty(len(balls), np.uint32), 0
    for i, ball in enumerate(balls):
        if ball.in_contact:
            ball.in_contact = False
            were_in_contact[count], count = i, count + 1
            supports[i].x = supports[i].y = 0.0
    for contact in contacts:
        contact.impulse_x *= scale
        contact.impulse_y *= scale
        a, b = balls[contact.a], balls[contact.b]
        a.in_contact = b.in_contact = True
        supports[contact.a].x += contact.impulse_x * a.inverse_mass
        supports[contact.a].y += contact.impulse_y * a.inverse_mass
        supports[contact.b].x -= contact.impulse_x * b.inverse_mass
        supports[contact.b].y -= contact.impulse_y * b.inverse_mass
    for i in were_in_contact[:count]:
        support = supports[i]
        support.wall_x *= _wall_scale(support.wall_x, support.x, scale)
        support.wall_y *= _wall_scale(support.wall_y, support.y, scale)
        support.x += support.wall_x
        support.y += support.wall_y


@helper
def _wall_scale(wall: float, load: float, scale: float) -> float:
    """A wall stops a ball at once, however short the substep: scale up only what carries a load."""
    return scale if scale <= 2.0 or wall == 0.0 else min(scale, 2.0 + abs(load / wall))


@kernel
def estimate_loads(balls: Records, contacts: Records, gx: float, gy: float, forces: Floats) -> None:
    """Fill `forces` with the weight that each contact must bear, of the few balls just above it."""
    gravity = math.sqrt(gx * gx + gy * gy)
    uppers, lowers = np.empty(len(contacts), np.uint32), np.empty(len(contacts), np.uint32)
    shares, underneath = np.empty(len(contacts)), np.zeros(len(balls))
    for i, contact in enumerate(contacts):
        a, b = balls[contact.a], balls[contact.b]
        fall = ((b.x - a.x) * gx + (b.y - a.y) * gy) / ((a.radius + b.radius) * gravity)
        uppers[i], lowers[i] = (contact.a, contact.b) if fall > 0.0 else (contact.b, contact.a)
        shares[i], forces[i] = abs(fall), 0.0
        underneath[uppers[i]] += abs(fall)
    loads = np.empty(len(balls))
    for _ in range(LAYERS):
        for i, ball in enumerate(balls):
            loads[i] = gravity / ball.inverse_mass
        for i in range(len(contacts)):
            loads[lowers[i]] += forces[i] * shares[i]
        for i in range(len(contacts)):
            forces[i] = loads[uppers[i]] * shares[i] / max(underneath[uppers[i]], 1.0)


@kernel
def settled_overlaps(
    balls: Records, contacts: Records, h: float, pressure: float, heaviest: float, least: Floats
) -> tuple[float, float]:
    """The mean and worst overlap that the present forces settle at, in radii per h squared.

    A force counts only as far as weight can explain it: `pressure` across the smaller ball, plus
    the `heaviest` load. Shorter substeps cannot relieve balls that are simply jammed. `least` has
    a force to expect for each contact, or is empty.
    """
    total, worst, loaded = 0.0, 0.0, 0
    for i, contact in enumerate(contacts):
        a, b = balls[contact.a], balls[contact.b]
        radius = min(a.radius, b.radius)
        force = math.sqrt(contact.impulse_x**2 + contact.impulse_y**2) / h
        force = min(
            max(force, least[i]) if len(least) else force, pressure * 2.0 * radius + heaviest
        )
        overlap = force * (a.inverse_mass + b.inverse_mass) / (STIFFNESS * radius)
        total += overlap
        worst = max(worst, overlap)
        loaded += force > 0.0
    return total / max(loaded, 1), worst


@kernel
def reorder_supports(
    old_balls: Records, supports: Records, places: NDArray[np.uint32], reordered: Records
) -> None:
    for i, ball in enumerate(old_balls):
        if ball.in_contact:
            reordered[places[i]] = supports[i]


@kernel
def carry_over(
    balls: Records, places: NDArray[np.uint32], contacts: Records, pairs: Records
) -> tuple[int, int]:
    """Split freshly found pairs into those that are still resting contacts, and the others.

    `places` gives the new index of each ball in `contacts`. Both `pairs` and `contacts` are
    rewritten from the start; return how many each now has.
    """
    # Each ball heads a linked list of its contacts with later balls.
    old = contacts.copy()
    heads = np.full(len(balls), -1, np.int32)
    following = np.empty(len(old), np.int32)
    for i, contact in enumerate(old):
        contact.a, contact.b = places[contact.a], places[contact.b]
        low = min(contact.a, contact.b)
        following[i], heads[low] = heads[low], i

    pair_count = contact_count = 0
    for pair in pairs:
        i = heads[min(pair.a, pair.b)]
        while i >= 0 and max(old[i].a, old[i].b) != max(pair.a, pair.b):
            i = following[i]
        if i >= 0 and _persists(old[i], balls[pair.a], balls[pair.b]):
            contacts[contact_count] = old[i]
            contact_count += 1
        else:
            pairs[pair_count] = pair
            pair_count += 1
    return pair_count, contact_count


@inlined
def _persists(contact: Any, a: Any, b: Any) -> bool:
    """A contact lasts while it pushes or its balls touch, unless they were forced together."""
    squared = (a.x - b.x) ** 2 + (a.y - b.y) ** 2
    touching = a.radius + b.radius
    if squared < (touching - BROKEN * min(a.radius, b.radius)) ** 2:
        return False
    return bool(contact.impulse_x != 0.0 or contact.impulse_y != 0.0 or squared <= touching**2)


@kernel
def interleave(contacts: Records, ball_count: int) -> None:
    """Order each batch of contacts in groups that share no ball (greedy colouring).

    Sweeping along a chain of contacts would send waves one way through a pile, and make the
    processor wait for each contact before starting the next.
    """
    used = np.zeros(ball_count, np.int64)
    colours = np.empty(BATCH, np.uint8)
    for first in range(0, len(contacts), BATCH):
        batch = contacts[first : first + BATCH].copy()
        starts = np.zeros(COLOURS + 2, np.int64)
        for i, contact in enumerate(batch):
            taken = used[contact.a] | used[contact.b]
            colour = 0
            while colour < COLOURS and taken >> colour & 1:
                colour += 1
            used[contact.a] |= 1 << colour
            used[contact.b] |= 1 << colour
            colours[i] = colour
            starts[colour + 1] += 1
        starts = first + np.cumsum(starts)
        for i, contact in enumerate(batch):
            contacts[starts[colours[i]]] = contact
            starts[colours[i]] += 1
