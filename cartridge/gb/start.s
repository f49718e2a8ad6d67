; Power-on and the two interrupts of the Game Boy Color. makebin fills in the header.
	.module start
	.globl _main

_game == 0xC000

	.area _HEADER (ABS)
	.org 0x40	; vertical blank
	reti
	.org 0x48	; line match
	reti
	.org 0x100
	nop
	jp start

	.org 0x150
start:
	di
	ld sp, #0xE000
	ld hl, #0xC000
clear:
	xor a
	ld (hl+), a
	ld a, h
	cp #0xE0
	jr nz, clear

	ld a, #0x30	; switch to double speed
	ldh (0x00), a
	ld a, #1
	ldh (0x4D), a
	stop
	jp _main

	; The order of the areas.
	.area _CODE
	.area _HOME
	.area _GSINIT
	.area _GSFINAL
	.area _INITIALIZER
	.area _DATA
	.area _INITIALIZED
