@ The header, power-on, the interrupt handler and the BIOS calls of the GBA.
	.section .start, "ax"
	.arm
	b start
	.fill 156		@ where a licensed cartridge has its logo
	.ascii "FERNWICK\0\0\0\0"
	.ascii "ZFWE00"
	.byte 0x96
	.fill 10
	.byte 0x5C		@ the header's checksum
	.fill 2

start:
	ldr sp, =0x03007F00
	ldr r0, =0x03000000
	ldr r1, =ram_end
	mov r2, #0
clear:
	str r2, [r0], #4
	cmp r0, r1
	blo clear
	adr r0, on_interrupt
	ldr r1, =0x03007FFC
	str r0, [r1]
	ldr r0, =main
	bx r0

@ Acknowledges the vertical blank, to the hardware and to the BIOS.
on_interrupt:
	mov r0, #1
	ldr r1, =0x04000202
	strh r0, [r1]
	ldr r1, =0x03007FF8
	strh r0, [r1]
	bx lr
	.pool

	.thumb
	.global sleep_until_blank
	.thumb_func
sleep_until_blank:
	swi 5			@ VBlankIntrWait
	bx lr
