@ Adding and comparing doubles.
@
@     high word: sign (1) | exponent (11) | fraction (20)        low word: fraction (32)
@
@ The arithmetic here and in double_multiply.s is exact IEEE 754, rounded to nearest with ties to even. It covers zero
@ and the exponents at which no result can overflow or be subnormal, and leaves the rest to `anthill_number::soft`.

@ Calls one of those with the stack aligned, and returns from a routine that pushed r4 to r7 and lr.
.macro finish_with portable
    sub sp, #4
    bl \portable
    pop {r3-r7, pc}
.endm

@ r6 holds the bits that fell off the end of r1:r0. A carry out of the fraction rightly raises the exponent.
.macro round_and_return
    lsls r6, r6, #1
    bcc 8f
    beq .Lround_tie
    adds r0, #1
    bcs .Lround_carry
8:  pop {r4-r7, pc}
.endm

entry __aeabi_dsub
    push {r4-r7, lr}
    movs r4, #1
    lsls r4, r4, #31
    eors r3, r4
    b .Ladd

@ The smaller operand is lined up with the larger and added to it, still packed. If the exponent field comes through
@ unchanged, as it mostly does, only rounding is left.
entry __aeabi_dadd
    push {r4-r7, lr}
.Ladd:
    lsls r4, r1, #1
    lsls r5, r3, #1
    cmp r4, r5
    bhs 1f
    movs r6, r0
    movs r0, r2
    movs r2, r6
    movs r6, r1
    movs r1, r3
    movs r3, r6
    movs r5, r4
    lsls r4, r1, #1
1:  lsrs r6, r4, #24
    subs r6, #8
    cmp r6, #0xf7 - 1
    bhi .Ladd_unusual           @ The larger exponent is below 0x040 or above 0x7f7.
    lsrs r4, r4, #21
    lsrs r5, r5, #21
    subs r5, r4, r5             @ How far apart the exponents are.
    movs r4, r1
    eors r4, r3                 @ Negative if the signs differ.
    lsrs r6, r3, #20
    subs r6, #1
    lsls r6, r6, #20
    subs r3, r3, r6             @ r3:r2 is the smaller significand, with its leading one.
    cmp r5, #32
    bhs .Lalign_far
    movs r6, r2                 @ Shift it into r3:r2:r6. A rotation less a shift is the bits shifted out.
    rors r6, r5
    lsrs r2, r5
    eors r6, r2
    movs r7, r3
    rors r7, r5
    lsrs r3, r5
    eors r7, r3
    orrs r2, r7
.Laligned:
    lsrs r7, r1, #20            @ The sign and the exponent.
    cmp r4, #0
    blt .Lsubtract
    adds r0, r0, r2
    adcs r1, r3
    lsrs r5, r1, #20
    cmp r5, r7
    beq 1f
    lsls r7, r7, #20            @ The sum reached 2, so halve it.
    subs r1, r1, r7
    lsrs r6, r6, #1
    lsls r5, r0, #31
    orrs r6, r5
    lsrs r0, r0, #1
    lsls r5, r1, #31
    orrs r0, r5
    lsrs r1, r1, #1
    adds r1, r1, r7
    movs r5, #1                 @ Half of the leading one, which was not in r1.
    lsls r5, r5, #19
    adds r1, r1, r5
1:  round_and_return

.Lsubtract:
    negs r6, r6
    sbcs r0, r2
    sbcs r1, r3
    lsrs r5, r1, #20
    cmp r5, r7
    beq 2f
    subs r7, #1                 @ The difference fell below 1, so unpack it and shift it up.
    lsls r5, r7, #20
    subs r1, r1, r5
    bmi .Lwrong_way_round
    lsrs r5, r1, #14
    beq .Lcancelled
.Lnormalize:
    subs r7, #1
    adds r6, r6, r6
    adcs r0, r0
    adcs r1, r1
    lsrs r5, r1, #20
    beq .Lnormalize
    lsls r7, r7, #20
    adds r1, r1, r7
2:  round_and_return

.Lround_tie:
    lsrs r6, r0, #1
    bcc 1f
    adds r0, #1
    bcc 1f
.Lround_carry:
    adds r1, #1
1:  pop {r4-r7, pc}

.Lwrong_way_round:              @ Only the high words were compared, and they were equal.
    negs r0, r0
    movs r1, #0
    movs r5, #1
    lsls r5, r5, #11
    eors r7, r5
.Lcancelled:
    movs r5, r1
    orrs r5, r0
    orrs r5, r6
    beq .Ladd_return
1:  lsls r1, r1, #6
    lsrs r5, r0, #26
    orrs r1, r5
    lsls r0, r0, #6
    lsrs r6, r6, #26
    orrs r0, r6
    movs r6, #0
    subs r7, #6
    lsrs r5, r1, #14
    beq 1b
    b .Lnormalize

.Lalign_far:
    subs r5, #32
    cmp r5, #55 - 32
    bhs .Ladd_return            @ The smaller is under a quarter of the last place. Zero ends here too.
    movs r7, r2
    rors r7, r5
    lsrs r2, r5
    eors r7, r2
    movs r6, r3
    rors r6, r5
    lsrs r3, r5
    eors r6, r3
    orrs r6, r2
    lsls r2, r6, #31            @ Whatever is lost, now or in halving the sum, must still break a tie.
    orrs r7, r2
    beq 1f
    movs r7, #2
    orrs r6, r7
1:  movs r2, r3
    movs r3, #0
    b .Laligned

.Ladd_unusual:
    orrs r4, r0
    orrs r4, r2
    bne 1f
    ands r1, r3                 @ Two zeros.
.Ladd_return:
    pop {r4-r7, pc}
1:  finish_with add_any_doubles

@ Each comparison is the set of outcomes for which it is true.
.equ LESS, 0
.equ EQUAL, 1
.equ GREATER, 2
.equ UNORDERED, 3

.macro comparison name, outcomes
entry \name
    push {r4, r5, lr}
    movs r4, #\outcomes
.endm

.macro answer outcome
    lsls r0, r4, #31 - \outcome
    lsrs r0, r0, #31
    pop {r4, r5, pc}
.endm

.macro branch_if_not_finite high, label
    lsls r5, \high, #1
    asrs r5, r5, #21
    adds r5, #1
    beq \label
.endm

.macro branch_if_nan low, high, label
    lsls r5, \high, #1
    cmp \low, #1
    bcc 9f
    adds r5, #1
9:  cmp r5, r12
    bhi \label
.endm

comparison __aeabi_dcmpun, 1 << UNORDERED
    b .Lcompare
comparison __aeabi_dcmpeq, 1 << EQUAL
    b .Lcompare
comparison __aeabi_dcmple, 1 << LESS | 1 << EQUAL
    b .Lcompare
comparison __aeabi_dcmpge, 1 << GREATER | 1 << EQUAL
    b .Lcompare
comparison __aeabi_dcmpgt, 1 << GREATER
    b .Lcompare
comparison __aeabi_dcmplt, 1 << LESS
.Lcompare:
    branch_if_not_finite r1, .Lcompare_unusual
    branch_if_not_finite r3, .Lcompare_unusual
.Lordered:
    movs r5, r1
    orrs r5, r3
    bmi .Lcompare_negative
    cmp r1, r3
    bne .Lunequal
    cmp r0, r2
    beq .Lequal
.Lunequal:
    bhi 1f
    answer LESS
1:  answer GREATER
.Lcompare_negative:             @ With a sign bit in play, the bit patterns sort the other way.
    lsls r5, r5, #1
    orrs r5, r0
    orrs r5, r2
    beq .Lequal
    cmp r3, r1
    bne .Lunequal
    cmp r2, r0
    bne .Lunequal
.Lequal:
    answer EQUAL
.Lcompare_unusual:
    ldr r5, =0xffe00000
    mov r12, r5
    branch_if_nan r0, r1, 1f
    branch_if_nan r2, r3, 1f
    b .Lordered
1:  answer UNORDERED

.ltorg
