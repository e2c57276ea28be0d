@ Multiplying and dividing doubles. double_add.s says which operands are handled here.

@ Usual exponents are 0x208 to 0x5f7: magnitudes from about 1e-151 to 1e151.
.macro branch_if_unusual high, label
    lsls r4, \high, #1
    lsrs r4, r4, #24
    subs r4, #0x41
    cmp r4, #0xbe - 0x41
    bhi \label
.endm

@ Moves the significand to the top of high:low, with the leading one that r7 holds.
.macro unpack_left low, high
    lsls \high, \high, #11
    orrs \high, r7
    lsrs r4, \low, #21
    orrs \high, r4
    lsls \low, \low, #11
.endm

@ Replaces `word` by the top 32 bits of its product with the halves upper:lower, less than 3 too small.
.macro multiply_high word, upper, lower
    uxth r6, \word
    muls r6, \upper
    lsrs r6, r6, #16
    lsrs \word, \word, #16
    movs r7, \word
    muls r7, \lower
    lsrs r7, r7, #16
    muls \word, \upper
    adds \word, \word, r6
    adds \word, \word, r7
.endm

@ Adds `term` << 16 to r4:r6.
.macro add_middle term
    lsls r0, \term, #16
    lsrs \term, \term, #16
    adds r6, r6, r0
    adcs r4, \term
.endm

.Lmultiply_unusual:
    add sp, #16
    lsls r4, r1, #1
    lsls r5, r3, #1
    ldr r7, =0xffe00000
    cmp r4, r7
    bhs 1f
    cmp r5, r7
    bhs 1f
    orrs r4, r0
    beq .Lsigned_zero
    orrs r5, r2
    beq .Lsigned_zero
1:  finish_with multiply_any_doubles

.Lsigned_zero:
    eors r1, r3
    lsrs r1, r1, #31
    lsls r1, r1, #31
    movs r0, #0
    pop {r4-r7, pc}

@ Ten of the sixteen 16-bit partial products give the top 64 bits, less than 7 too small. With 11 bits to spare, that
@ decides the rounding unless the product is very near a tie.
entry __aeabi_dmul
    push {r0-r7, lr}
    branch_if_unusual r1, .Lmultiply_unusual
    branch_if_unusual r3, .Lmultiply_unusual
    lsrs r4, r1, #20
    lsrs r5, r3, #20
    adds r4, r4, r5
    mov r12, r4                 @ Adding the signs along with the exponents leaves their exclusive or.
    movs r7, #1
    lsls r7, r7, #31
    unpack_left r0, r1
    unpack_left r2, r3
    lsrs r4, r1, #16
    uxth r1, r1
    lsrs r5, r3, #16
    uxth r3, r3
    multiply_high r2, r4, r1
    multiply_high r0, r5, r3
    movs r6, r1
    muls r6, r3
    muls r1, r5
    muls r3, r4
    muls r4, r5
    movs r5, #0
    adds r6, r6, r2
    adcs r4, r5
    adds r6, r6, r0
    adcs r4, r5
    add_middle r1
    add_middle r3               @ r4:r6 is the product, and N its top bit.
    ldr r1, =-1023
    bmi 1f
    subs r1, #1
    adds r6, r6, r6
    adcs r4, r4
1:  add r1, r12
    lsls r1, r1, #20
    lsls r0, r4, #21
    lsrs r4, r4, #11
    adds r1, r1, r4             @ The leading one adds 1 to the exponent.
    lsls r2, r6, #21
    lsrs r2, r2, #25
    subs r2, #0x3f
    cmp r2, #1
    bls .Lnear_tie
    lsrs r6, r6, #11            @ The carry is the first bit dropped.
    adcs r0, r6
    adcs r1, r5
    add sp, #16
    pop {r4-r7, pc}

@ The product is within 2**48 of a tie, which is a multiple of 2**51. So its low 50 bits, taken as signed, are its
@ distance from the tie, and they depend only on the low 50 bits of the packed operands.
.Lnear_tie:
    lsrs r6, r6, #11
    adds r4, r0, r6
    movs r5, r1
    pop {r0-r3}
    bl __aeabi_lmul
    lsls r2, r1, #14
    bmi 2f
    orrs r2, r0
    bne 1f
    lsrs r2, r4, #1
    bcc 2f
1:  adds r4, #1
    bcc 2f
    adds r5, #1
2:  movs r0, r4
    movs r1, r5
    pop {r4-r7, pc}

@ Starts the divider on the next 14 bits of r1:r0 / r3:r2, and shifts the remainder up to meet them. Rounding the
@ divisor up makes a digit less than 1.6 too small and never too large, so the remainder stays positive and the next
@ digit makes up the difference. Four of the divider's eight cycles have passed at the end.
.macro start_digit
    lsls r5, r1, #10
    str r5, [r7, #UDIVIDEND]
    lsrs r5, r3, #4
    adds r5, #1
    str r5, [r7, #UDIVISOR]
    lsls r1, r1, #14
    lsrs r5, r0, #18
    orrs r1, r5
    lsls r0, r0, #14
.endm

@ Takes the digit r4 times the divisor from the remainder.
.macro subtract_digit
    movs r6, r3
    muls r6, r4
    uxth r5, r2
    muls r5, r4
    subs r0, r0, r5
    sbcs r1, r6
    lsrs r5, r2, #16
    muls r5, r4
    lsls r6, r5, #16
    lsrs r5, r5, #16
    subs r0, r0, r6
    sbcs r1, r5
.endm

.Ldivide_unusual:
    lsls r4, r1, #1
    orrs r4, r0
    bne 1f
    branch_if_unusual r3, 1f
    b .Lsigned_zero
1:  finish_with divide_any_doubles

.Ldivider_busy:
    ldr r4, =__aeabi_ddiv
    mov r12, r4
    finish_with borrow_divider

@ Long division in four digits gives 57 bits, four more than are kept. A quotient is never a tie.
entry __aeabi_ddiv
    push {r4-r7, lr}
    branch_if_unusual r1, .Ldivide_unusual
    branch_if_unusual r3, .Ldivide_unusual
    branch_if_divider_busy r7, r4, .Ldivider_busy
    lsrs r4, r1, #20
    subs r4, #1
    lsls r4, r4, #20
    subs r1, r1, r4
    lsrs r5, r3, #20
    subs r5, #1
    lsls r5, r5, #20
    subs r3, r3, r5
    subs r4, r4, r5             @ The sign and the unbiased exponent, in place.
    ldr r5, =1022 << 20
    cmp r0, r2
    mov r6, r1
    sbcs r6, r3
    bhs 1f
    adds r0, r0, r0             @ Make the quotient at least 1.
    adcs r1, r1
    ldr r5, =1021 << 20
1:  adds r4, r4, r5
    start_digit
    push {r4}
    wait 2
    ldr r4, [r7, #QUOTIENT]
    subtract_digit
    start_digit
    lsls r4, r4, #14
    mov r12, r4
    wait 2
    ldr r4, [r7, #QUOTIENT]
    subtract_digit
    start_digit
    add r12, r4                 @ The first two digits.
    nop
    wait 2
    ldr r4, [r7, #QUOTIENT]
    subtract_digit
    start_digit
    lsls r4, r4, #14
    adds r4, #8                 @ Half of the last place, for rounding.
    mov lr, r4
    nop
    ldr r4, [r7, #QUOTIENT]
    mov r7, lr
    adds r7, r7, r4             @ The last two digits.
    mvns r5, r7
    lsls r5, r5, #28
    beq 2f
1:  mov r4, r12
    lsrs r7, r7, #4
    lsls r0, r4, #24
    lsrs r1, r4, #8
    pop {r4}
    adds r0, r0, r7
    adcs r1, r4
    pop {r4-r7, pc}
2:  subtract_digit              @ One more would round the other way, so see whether it fits.
    cmp r0, r2
    sbcs r1, r3
    blo 1b
    adds r7, #1
    b 1b

.ltorg
