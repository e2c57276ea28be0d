MEMORY {
    BOOT2 : ORIGIN = 0x10000000, LENGTH = 0x100
    /* The filesystem begins at 640 KiB. */
    FLASH : ORIGIN = 0x10000100, LENGTH = 640K - 0x100

    /* Nothing is mapped below the stack, so an overflow faults before it can damage anything. */
    STACK : ORIGIN = 0x20000000, LENGTH = 16K
    /* Statics and the code in `.data.*` sections, copied here at reset, and then the arena. */
    RAM   : ORIGIN = 0x20004000, LENGTH = 264K - 16K

    /* The USB controller's 4 KB, above the buffers of its endpoints. */
    USB_RAM : ORIGIN = 0x50100400, LENGTH = 3K
}

_usb_ram_start = ORIGIN(USB_RAM);
_usb_ram_end = ORIGIN(USB_RAM) + LENGTH(USB_RAM);
_stack_end = ORIGIN(STACK);
_stack_start = ORIGIN(STACK) + LENGTH(STACK);
