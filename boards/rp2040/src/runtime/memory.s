@ Copying, filling and comparing memory. Most lengths are short, so those are tested for first.
@ A name that ends in 4 or 8 promises aligned addresses. Copies here run upwards, which `memmove` relies on.

.macro copy_byte
    ldrb r3, [r1]
    strb r3, [r0]
    adds r0, #1
    adds r1, #1
    subs r2, #1
.endm

entry __aeabi_memmove
entry __aeabi_memmove4
entry __aeabi_memmove8
    subs r3, r0, r1
    cmp r3, r2
    bhs __aeabi_memcpy
    orrs r3, r0                 @ The destination begins inside the source, so copy downwards.
    orrs r3, r2
    lsls r3, r3, #30
    bne 2f
1:  subs r2, #4
    ldr r3, [r1, r2]
    str r3, [r0, r2]
    bne 1b
    bx lr
2:  subs r2, #1
    ldrb r3, [r1, r2]
    strb r3, [r0, r2]
    bne 2b
    bx lr

entry __aeabi_memcpy
    movs r3, r0
    orrs r3, r1
    lsls r3, r3, #30
    bne .Lcopy_unaligned
entry __aeabi_memcpy4
entry __aeabi_memcpy8
    subs r2, #16
    blo 2f
    push {r4-r6}
1:  ldm r1!, {r3-r6}
    stm r0!, {r3-r6}
    subs r2, #16
    bhs 1b
    pop {r4-r6}
2:  lsls r2, r2, #29            @ The low four bits are still the length's. C is the eight, and N the four.
    bcc 3f
    ldm r1!, {r3}
    stm r0!, {r3}
    ldm r1!, {r3}
    stm r0!, {r3}
3:  bpl 4f
    ldm r1!, {r3}
    stm r0!, {r3}
4:  lsls r2, r2, #2             @ C is the two, and N the one.
    bcc 5f
    ldrh r3, [r1]
    strh r3, [r0]
    bpl 6f
    ldrb r3, [r1, #2]
    strb r3, [r0, #2]
    bx lr
5:  bpl 6f
    ldrb r3, [r1]
    strb r3, [r0]
6:  bx lr

.Lcopy_unaligned:
    cmp r2, #16
    bhs 2f
.Lcopy_bytes:
    adds r0, r0, r2
    adds r1, r1, r2
    negs r2, r2
    beq 6b
1:  ldrb r3, [r1, r2]
    strb r3, [r0, r2]
    adds r2, #1
    bne 1b
    bx lr
1:  copy_byte
2:  lsls r3, r0, #30
    bne 1b
    lsls r3, r1, #30
    beq __aeabi_memcpy4
    push {r4-r7}              @ Only the source is unaligned: make each word from parts of two.
    lsrs r4, r3, #27
    movs r5, #32
    subs r5, r5, r4
    lsrs r1, r1, #2
    lsls r1, r1, #2
    ldm r1!, {r3}
    lsrs r3, r4
    subs r2, #4
3:  ldm r1!, {r6}
    movs r7, r6
    lsls r7, r5
    orrs r7, r3
    stm r0!, {r7}
    movs r3, r6
    lsrs r3, r4
    subs r2, #4
    bhs 3b
    adds r2, #4
    lsrs r5, r5, #3
    subs r1, r1, r5
    pop {r4-r7}
    b .Lcopy_bytes

@ The length is in r1 and the byte in r2.
entry __aeabi_memset
entry __aeabi_memset4
entry __aeabi_memset8
    uxtb r2, r2
    ldr r3, =0x01010101
    muls r2, r3
    b .Lfill

entry __aeabi_memclr
entry __aeabi_memclr4
entry __aeabi_memclr8
    movs r2, #0
.Lfill:
    lsls r3, r0, #30
    bne .Lfill_unaligned
    movs r3, r2
    subs r1, #16
    blo 2f
1:  stm r0!, {r2, r3}
    stm r0!, {r2, r3}
    subs r1, #16
    bhs 1b
2:  lsls r1, r1, #29
    bcc 3f
    stm r0!, {r2, r3}
3:  bpl 4f
    stm r0!, {r2}
4:  lsls r1, r1, #2
    bcc 5f
    strh r2, [r0]
    bpl 6f
    strb r2, [r0, #2]
    bx lr
5:  bpl 6f
    strb r2, [r0]
6:  bx lr
.Lfill_unaligned:
    subs r1, #1
    blo 6b
    strb r2, [r0]
    adds r0, #1
    b .Lfill

entry memcmp
entry bcmp
    mov r12, r4
    movs r3, r0
    orrs r3, r1
    lsls r3, r3, #30
    beq 4f
1:  adds r3, r0, r2
    adds r1, r1, r2
    negs r2, r2
    beq 5f
2:  ldrb r0, [r3, r2]
    ldrb r4, [r1, r2]
    subs r0, r0, r4
    bne 6f
    adds r2, #1
    bne 2b
5:  movs r0, #0
6:  mov r4, r12
    bx lr
3:  ldm r0!, {r3}             @ Skip the words that are equal.
    ldm r1!, {r4}
    cmp r3, r4
    bne 7f
4:  subs r2, #4
    bhs 3b
    adds r2, #4
    b 1b
7:  subs r0, #4
    subs r1, #4
    movs r2, #4
    b 1b

.ltorg
