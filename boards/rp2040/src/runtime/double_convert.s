@ Conversions between doubles and integers. Compiled code checks the range before it converts to an integer.

entry __aeabi_l2d
    asrs r2, r0, #31
    cmp r1, r2
    beq __aeabi_i2d
    push {r4-r7, lr}
    finish_with __floatdidf

entry __aeabi_ui2d
    movs r3, #0
    b 1f

entry __aeabi_i2d
    asrs r3, r0, #31
    eors r0, r3
    subs r0, r0, r3
    lsls r3, r3, #11
1:  movs r1, r0
    beq 2f
    ldr r2, =1023 + 31 - 1      @ The leading one will add 1.
    .irp bits, 16, 8, 4, 2, 1
    lsrs r0, r1, #32 - \bits
    bne 1f
    lsls r1, r1, #\bits
    subs r2, #\bits
1:
    .endr
    adds r2, r2, r3
    lsls r2, r2, #20
    lsls r0, r1, #21
    lsrs r1, r1, #11
    adds r1, r1, r2
2:  bx lr

@ Leaves the significand's top 32 bits in r3, and in r2 how far the exponent is below `top`. Magnitudes below 1 give 0.
.macro unpack_for_integer top
    lsls r2, r1, #1
    lsrs r2, r2, #21
    ldr r3, =1023 + \top
    subs r2, r3, r2
    cmp r2, #\top
    bhi .Lconvert_to_zero
    asrs r3, r1, #31
    mov r12, r3
    lsls r3, r1, #11
    lsrs r1, r0, #21
    orrs r3, r1
    movs r1, #1
    lsls r1, r1, #31
    orrs r3, r1
.endm

entry __aeabi_d2uiz
entry __aeabi_d2iz
    unpack_for_integer 31
    lsrs r3, r2
    mov r1, r12
    eors r3, r1
    subs r0, r3, r1
    bx lr

.Lconvert_to_zero:
    movs r0, #0
    movs r1, #0
    bx lr

entry __aeabi_d2ulz
entry __aeabi_d2lz
    unpack_for_integer 63
    movs r1, r3
    lsls r0, r0, #11
    mov r3, r12
    push {r3, lr}
    bl __aeabi_llsr
    pop {r3}
    negate_by_mask r0, r1, r3
    pop {pc}

.ltorg
