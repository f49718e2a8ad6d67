/* The game lives in internal work RAM, its state first. Nothing there has an initial value. */
ENTRY(main)

SECTIONS {
    . = 0x08000000;
    .text : { KEEP(*(.start)) *(.text*) *(.rodata*) }

    . = 0x03000000;
    .bss (NOLOAD) : { game = .; . += 0x200; *(.bss*) . = ALIGN(4); ram_end = .; }
    .data : { *(.data*) }
    ASSERT(SIZEOF(.data) == 0, "variables start at zero: set them in main")

    /DISCARD/ : { *(.ARM.exidx*) }
}
