# `make` builds both cartridges into the package; `make check` rebuilds them and compares.
# Needs Debian 12's sdcc and gcc-arm-none-eabi: other versions give other bytes.

BUILD ?= build
PYTHON ?= python3
PACKAGE := ../pokegym/games/practice
CARTRIDGES := practice.gb practice.gba

GAME := $(sort $(wildcard src/*.c))
HEADERS := $(wildcard src/*.h) $(BUILD)/art.h
INCLUDE := -Isrc -I$(BUILD)
GB_OBJECTS := $(addprefix $(BUILD)/,start.rel console.rel art.rel $(notdir $(GAME:.c=.rel)))

vpath %.c src gb $(BUILD)

.PHONY: all check compare clean
.DELETE_ON_ERROR:

all: $(addprefix $(PACKAGE)/,$(CARTRIDGES))

check:
	scratch=$$(mktemp -d) && trap 'rm -rf "$$scratch"' EXIT && \
	$(MAKE) -s BUILD="$$scratch" compare

compare: $(addprefix $(BUILD)/,$(CARTRIDGES))
	for file in $(CARTRIDGES); do cmp $(BUILD)/$$file $(PACKAGE)/$$file || exit 1; done
	@echo "Both cartridges match their source."

clean:
	rm -rf $(BUILD)

$(PACKAGE)/%: $(BUILD)/%
	cp $< $@

$(BUILD)/art.h $(BUILD)/art.c &: pack_art.py $(wildcard art/*.txt)
	mkdir -p $(BUILD)
	$(PYTHON) pack_art.py $(BUILD)

$(BUILD)/start.rel: gb/start.s $(HEADERS)
	sdasgb -o $@ $<

$(BUILD)/art.rel: $(BUILD)/art.c
	sdcc -msm83 -c -o $@ $<

# Warning 110 says that the optimiser dropped a branch which a constant decides.
$(BUILD)/%.rel: %.c $(HEADERS)
	sdcc -msm83 --std-c11 --Werror --disable-warning 110 $(INCLUDE) -c -o $@ $<

# -yN leaves out the logo of licensed cartridges.
$(BUILD)/practice.gb: $(GB_OBJECTS)
	sdcc -msm83 --no-std-crt0 --code-loc 0x200 --data-loc 0xC200 -o $(BUILD)/practice.ihx $^
	makebin -Z -yN -yC -yj -yn FERNWICK $(BUILD)/practice.ihx $@

$(BUILD)/practice.gba: gba/start.s gba/console.c $(GAME) $(BUILD)/art.c gba/memory.ld $(HEADERS)
	arm-none-eabi-gcc -DGBA -mcpu=arm7tdmi -mthumb -std=c11 -O2 -Wall -Werror -ffreestanding \
		-nostdlib $(INCLUDE) -T gba/memory.ld -o $(BUILD)/practice.elf $(filter %.s %.c,$^) -lgcc
	arm-none-eabi-objcopy -O binary -j .text --pad-to 0x08008000 $(BUILD)/practice.elf $@
