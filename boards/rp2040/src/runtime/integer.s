@ Division, 64-bit multiplication and shifts, and counting leading zeros.

.equ SIO, 0xd0000000
.equ UDIVIDEND, 0x60
.equ UDIVISOR, 0x64
.equ SDIVIDEND, 0x68
.equ SDIVISOR, 0x6c
.equ QUOTIENT, 0x70
.equ REMAINDER, 0x74
.equ DIVIDER_STATUS, 0x78

@ The divider is dirty from the first write until its quotient is read. Finding it so means that this is an
@ interrupt handler, and that the code below it is half-way through a division.
.macro branch_if_divider_busy sio, scratch, label
    ldr \sio, =SIO
    ldr \scratch, [\sio, #DIVIDER_STATUS]
    lsrs \scratch, \scratch, #2
    bcs \label
.endm

@ A division takes eight cycles, and a branch to the next instruction takes two.
.macro wait cycles
    .rept \cycles / 2
    b 9f
9:
    .endr
.endm

.macro divide_words dividend, divisor, name
    branch_if_divider_busy r2, r3, 1f
    str r0, [r2, #\dividend]
    str r1, [r2, #\divisor]
    wait 8
    ldr r1, [r2, #REMAINDER]
    ldr r0, [r2, #QUOTIENT]
    bx lr
1:  ldr r2, =\name
    mov r12, r2
    b borrow_divider
.endm

entry __aeabi_uidiv
entry __aeabi_uidivmod
    divide_words UDIVIDEND, UDIVISOR, __aeabi_uidivmod

entry __aeabi_idiv
entry __aeabi_idivmod
    divide_words SDIVIDEND, SDIVISOR, __aeabi_idivmod

@ Calls the routine in r12, and puts the divider back as it was.
.thumb_func
borrow_divider:
    push {r3-r7, lr}
    ldr r7, =SIO
    ldr r4, [r7, #UDIVIDEND]
    ldr r5, [r7, #UDIVISOR]
    ldr r6, [r7, #REMAINDER]
    ldr r7, [r7, #QUOTIENT]
    blx r12
    ldr r2, =SIO
    str r4, [r2, #UDIVIDEND]
    str r5, [r2, #UDIVISOR]
    str r6, [r2, #REMAINDER]
    str r7, [r2, #QUOTIENT]
    pop {r3-r7, pc}

@ Negates high:low if `mask` is all ones, and leaves it if `mask` is zero.
.macro negate_by_mask low, high, mask
    eors \low, \mask
    eors \high, \mask
    subs \low, \low, \mask
    sbcs \high, \mask
.endm

@ Divides r6:r4 by r5, whose top bit is set and which exceeds r6. The quotient replaces r4, and the remainder r6.
@ This is long division in 16-bit digits. The divider guesses each one, at most two too large.
.thumb_func
divide_normalized:
    push {lr}
    .rept 2
    movs r0, r6
    lsrs r1, r5, #16
    bl __aeabi_uidivmod
    lsls r6, r1, #16
    lsrs r1, r4, #16
    orrs r6, r1
    uxth r1, r5
    muls r1, r0
    subs r6, r6, r1
    bhs 2f
1:  subs r0, #1
    adds r6, r6, r5
    bcc 1b
2:  lsls r4, r4, #16
    orrs r4, r0
    .endr
    pop {pc}

@ The quotient returns in r1:r0 and the remainder in r3:r2.
entry __aeabi_uldivmod
    cmp r3, #0
    bne .Lwide_divisor
    cmp r1, #0
    bne 1f
    push {r3, lr}
    movs r1, r2
    bl __aeabi_uidivmod
    movs r2, r1
    movs r1, #0
    pop {r3, pc}
1:  push {r3-r7, lr}            @ The first word is the quotient's high one.
    movs r4, r0
    movs r5, r2
    cmp r1, r2
    blo 2f
    movs r0, r1
    movs r1, r2
    bl __aeabi_uidivmod
    str r0, [sp]
2:  movs r6, r1
    movs r0, r5
    bl __clzsi2
    movs r7, r0
    movs r1, #32
    subs r1, r1, r7
    movs r0, r4
    lsrs r0, r1
    lsls r4, r7
    lsls r5, r7
    lsls r6, r7
    orrs r6, r0
    bl divide_normalized
    movs r0, r4
    movs r2, r6
    lsrs r2, r7
    movs r3, #0
    pop {r1, r4-r7, pc}

@ Dividing by the divisor's top 32 bits gives the quotient or one more.
.Lwide_divisor:
    push {r0-r7, lr}
    lsrs r4, r0, #1             @ Half the dividend, so that the quotient fits a word.
    lsls r0, r1, #31
    orrs r4, r0
    lsrs r6, r1, #1
    movs r5, r3
    movs r7, r2
    movs r0, r3
    bl __clzsi2
    movs r1, #32
    subs r1, r1, r0
    lsls r5, r0
    lsrs r7, r1
    orrs r5, r7
    subs r7, r1, #1
    bl divide_normalized
    lsrs r4, r7
    beq 1f
    subs r4, #1                 @ Now it is the quotient or one less.
1:  movs r0, r4
    movs r1, #0
    ldr r2, [sp, #8]
    ldr r3, [sp, #12]
    bl __aeabi_lmul
    pop {r2, r3, r5, r6}
    subs r2, r2, r0
    sbcs r3, r1
    movs r0, r4
    movs r1, r3
    subs r5, r2, r5
    sbcs r1, r6
    blo 2f
    adds r0, #1
    movs r2, r5
    movs r3, r1
2:  movs r1, #0
    pop {r4-r7, pc}

entry __aeabi_ldivmod
    push {r4-r6, lr}
    asrs r4, r1, #31
    asrs r5, r3, #31
    negate_by_mask r0, r1, r4
    negate_by_mask r2, r3, r5
    bl __aeabi_uldivmod
    eors r5, r4
    negate_by_mask r0, r1, r5
    negate_by_mask r2, r3, r4
    pop {r4-r6, pc}

entry __aeabi_lmul
    muls r1, r2
    muls r3, r0
    adds r1, r1, r3
    mov r12, r1                 @ What the high words add. The low words are multiplied by halves.
    lsrs r1, r0, #16
    lsrs r3, r2, #16
    muls r1, r3
    add r12, r1
    lsrs r1, r0, #16
    uxth r0, r0
    uxth r2, r2
    muls r3, r0
    muls r1, r2
    muls r0, r2
    lsls r2, r1, #16
    lsrs r1, r1, #16
    adds r0, r0, r2
    mov r2, r12
    adcs r1, r2
    lsls r2, r3, #16
    lsrs r3, r3, #16
    adds r0, r0, r2
    adcs r1, r3
    bx lr

@ Shifts by r2, below 64. Bits move from the word `from` into the word `into`.
.macro shift_long from, into, shift_from, shift_into, opposite
    movs r3, \from
    \shift_from \from, r2
    \shift_into \into, r2
    subs r2, #32
    bpl 1f
    negs r2, r2
    \opposite r3, r2
    orrs \into, r3
    bx lr
1:  \shift_from r3, r2
    movs \into, r3
    bx lr
.endm

entry __aeabi_llsl
    shift_long r0, r1, lsls, lsls, lsrs

entry __aeabi_llsr
    shift_long r1, r0, lsrs, lsrs, lsls

entry __aeabi_lasr
    shift_long r1, r0, asrs, lsrs, lsls

entry __clzsi2
    movs r1, #28
    .irp bits, 16, 8, 4
    lsrs r2, r0, #\bits
    beq 1f
    movs r0, r2
    subs r1, #\bits
1:
    .endr
    adr r2, .Lzeros_in_nibble
    ldrb r0, [r2, r0]
    adds r0, r0, r1
    bx lr

.balign 4
.Lzeros_in_nibble:
    .byte 4, 3, 2, 2, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0
.ltorg
