"""A GBA cartridge of random Thumb functions, shaped as the games' compiler shapes its own.

Like that compiler's, they hand no flags to a callee or back.
"""

import itertools
import random

from pokegym.emulators.gba import ROM
from pokegym.emulators.protocol import RomPatches
from tests.emulators.native.cartridges import (
    ENTER_THUMB,
    EWRAM,
    GBA_START,
    IWRAM,
    VRAM,
    gba_rom,
    halfwords,
    operand,
    words,
)

FUNCTIONS = 24
NOP, ALWAYS = 0x46C0, 14
# Lets the vertical blank end a halt, without a handler.
START = words(0xE3A04301, 0xE3A00008, 0xE1C400B4, 0xE3A00001, 0xE2845C02, 0xE1C500B0) + ENTER_THUMB


class Assembler:
    """Each part is its size and a function from its address to its bytes."""

    def __init__(self, address):
        self.start = self.address = address
        self.parts, self.labels, self.new_label = [], {}, itertools.count().__next__

    def later(self, size, encode):
        self.parts.append((self.address, encode))
        self.address += size

    def emit(self, *instructions):
        self.later(2 * len(instructions), lambda _: halfwords(*instructions))

    def align(self):
        self.emit(*[NOP] * (self.address % 4 // 2))

    def place(self, label):
        self.labels[label] = self.address

    def word(self, value):
        self.later(4, lambda _: words(value() if callable(value) else value))

    def load(self, register, value):
        self.align()
        self.emit(0x4800 | register << 8, 0xE001)
        self.word(value)

    def jump(self, label, unless=None):
        if unless is not None:
            self.emit(0xD000 | unless << 8)

        def encode(address):
            offset = (self.labels[label] - address - 4) // 2
            assert -0x400 <= offset < 0x400
            return halfwords(0xE000 | offset & 0x7FF)

        self.later(2, encode)

    def call(self, label):
        def encode(address):
            offset = (self.labels[label] - address - 4) // 2
            return halfwords(0xF000 | offset >> 11 & 0x7FF, 0xF800 | offset & 0x7FF)

        self.later(4, encode)

    def code(self):
        return b"".join(encode(address) for address, encode in self.parts)


class RandomProgram(Assembler):
    """r7 holds a checksum of results, which each function pushes."""

    def __init__(self, seed):
        super().__init__(GBA_START + len(START))
        self.rng, self.unseen = random.Random(seed), []
        self.main()
        for self.number in range(FUNCTIONS):
            self.function()
        self.rom, self.patches = gba_rom(START + self.code()), RomPatches((), tuple(self.unseen))

    def main(self):
        self.call("main")
        self.align()
        self.word(lambda: self.labels["main"] + 1)  # the recompiler starts from pointers
        self.place("main")
        self.emit(0xB500)
        self.place("frame")
        for number in range(FUNCTIONS):
            self.call(f"f{number}")
            self.load(0, EWRAM + 0x8000 + 32 * number)
            self.emit(0xC0FE)  # stmia r0!, {r1-r7}
        self.call("recursive")
        self.emit(0xDF02)
        self.jump("frame")
        self.place("call r3")
        self.emit(0x4718)
        # Calls itself (r7 & 127) deep, which is more than the engine nests on the host's stack.
        self.place("recursive")
        self.emit(0xB500, 0x207F, 0x4038)
        self.call("descend")
        self.emit(0xBD00)
        self.place("descend")
        self.emit(0xB501, 0x3801, 0xD401)
        self.call("descend")
        self.emit(0xBC01, 0x183F, 0xBD00)

    def function(self):
        self.align()
        self.place(f"f{self.number}")
        self.emit(0xB580, 0xB084, self.comparison())
        self.calls_left = 2
        self.block(depth=0)
        self.emit(0xB004, *self.rng.choice([(0xBD40,), (0xBC40, 0xBC02, 0x4708)]))

    def comparison(self):
        bits = self.rng.getrandbits
        return self.rng.choice([0x4280 | bits(6), 0x2800 | bits(11), 0x42C0 | bits(6)])

    def calculation(self):
        """Returns any instruction that touches no memory and leaves r7, SP and PC alone."""
        rng = self.rng
        target, high = rng.randrange(7), rng.choice([*range(7), *range(8, 13)])
        return rng.choice(
            [
                rng.randrange(0x2000) & ~7 | target,
                0x2000 | rng.getrandbits(2) << 11 | target << 8 | operand(rng, 8),
                *[0x4000 | rng.getrandbits(7) << 3 | target] * 3,
                0x4400
                | rng.randrange(3) << 8
                | high >> 3 << 7
                | rng.getrandbits(4) << 3
                | high & 7,
                0xA000 | rng.getrandbits(1) << 11 | target << 8 | rng.getrandbits(8),
            ]
        )

    def block(self, depth):
        kinds = [self.calculate] * 4 + [self.access, self.access, self.call_something]
        kinds += [self.choose, self.choose, self.loop, self.switch] * (depth < 2)
        for _ in range(self.rng.randint(*[(4, 8), (1, 3), (1, 2)][depth])):
            self.rng.choice(kinds)(depth + 1)

    def calculate(self, _depth):
        rng = self.rng
        if rng.random() < 0.3:
            self.load(rng.randrange(7), operand(rng))
        if rng.random() < 0.1:
            self.unseen.append((self.address - ROM, halfwords(self.calculation())))
        self.emit(*(self.calculation() for _ in range(rng.randint(1, 4))))
        self.emit(0x4407 | rng.randrange(13) << 3)  # add r7, rN, which keeps the flags

    def access(self, _depth):
        rng = self.rng
        base, index, data = rng.sample(range(7), 3)
        self.load(index, rng.randrange(64))
        self.load(base, rng.choice([EWRAM, EWRAM + 0x40000, IWRAM, VRAM]) + rng.randrange(64))
        operands = base << 3 | data
        instructions = (
            0x5000 | rng.getrandbits(3) << 9 | index << 6 | operands,
            *[rng.randrange(0x6000, 0x9000, 0x40) | operands] * 2,
            0xC000 | rng.getrandbits(1) << 11 | base << 8 | rng.randrange(1, 0x80),
            rng.choice([0x9003, 0x9803]) | data << 8,
        )
        self.emit(rng.choice(instructions), 0x4407 | data << 3)

    def call_something(self, _depth):
        rng, callees = self.rng, range(self.number + 1, FUNCTIONS)[-6:]
        if rng.random() < 0.2 or not self.calls_left or self.number >= FUNCTIONS - 6:
            self.emit(rng.choice([0xDF06, 0xDF08]))
            return
        self.calls_left -= 1
        callee = f"f{rng.choice(callees)}"
        if rng.random() < 0.3:
            self.load(3, lambda label=callee: self.labels[label] + 1)
            callee = "call r3"
        self.call(callee)
        self.emit(self.comparison())

    def choose(self, depth):
        end = self.new_label()
        if self.rng.random() < 0.5:
            self.emit(self.comparison())
        self.jump(end, unless=self.rng.randrange(ALWAYS))
        self.block(depth)
        if self.rng.random() < 0.2:  # a far jump
            self.call(end)
            self.place(end)
            self.emit(self.comparison())
        else:
            self.place(end)

    def loop(self, depth):
        """The counter is on the stack. A long loop makes the engine stop the CPU within it."""
        top, is_long = self.new_label(), depth == 1 and self.number < 8
        self.load(0, self.rng.randrange(3000, 9000) if is_long else self.rng.randint(1, 4))
        self.emit(0x9000 | depth)
        self.place(top)
        self.block(2 if is_long else depth)
        self.emit(0x9800 | depth, 0x3801, 0x9000 | depth)
        self.jump(top, unless=0)

    def switch(self, depth):
        table, end, *cases = (self.new_label() for _ in range(6))
        self.align()
        # r0 = (r7 & 3) * 4; ldr r1, =table; adds r0, r1; ldr r0, [r0]; mov pc, r0
        self.emit(0x07B8, 0x0F00, 0x4901, 0x1840, 0x6800, 0x4687)
        self.word(lambda: self.labels[table])
        self.place(table)
        for case in cases:
            self.word(lambda case=case: self.labels[case])
        for case in cases:
            self.place(case)
            self.block(max(depth, 2))
            self.jump(end)
        self.place(end)
