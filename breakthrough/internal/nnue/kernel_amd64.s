//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define LAYER_BYTES (2*const_Width)

TEXT ·cpuid(SB), NOSPLIT, $0-20
	MOVL leaf+0(FP), AX
	XORL CX, CX
	CPUID
	MOVL AX, eax+8(FP)
	MOVL BX, ebx+12(FP)
	MOVL CX, ecx+16(FP)
	RET

TEXT ·xcr0(SB), NOSPLIT, $0-4
	XORL CX, CX
	XGETBV
	MOVL AX, ret+0(FP)
	RET

// FILL sets every 16-bit lane of a register.
#define FILL(value, x, y) MOVL $(value), AX; VMOVD AX, x; VPBROADCASTW x, y

// TOTAL adds up the eight 32-bit lanes of Y0 in AX.
#define TOTAL \
	VEXTRACTI128 $1, Y0, X3;    \
	VPADDD       X3, X0, X0;    \
	VPSHUFD      $0x4e, X0, X3; \
	VPADDD       X3, X0, X0;    \
	VPSHUFD      $0xb1, X0, X3; \
	VPADDD       X3, X0, X0;    \
	VMOVD        X0, AX

// FOLLOW does sixteen units, and leaves them in Y3.
#define FOLLOW(from, to) \
	VMOVDQU from(SI), Y3;   \
	VPADDW  to(R8), Y3, Y3; \
	VPSUBW  to(R9), Y3, Y3; \
	VMOVDQU Y3, to(DI)

// UPDATE also weighs them. Y0 is the sum, Y1 is unitZero and Y2 is One.
#define UPDATE(from, to) \
	FOLLOW(from, to);         \
	VPSUBUSW Y1, Y3, Y3;      \
	VPMINUW  Y2, Y3, Y3;      \
	VPMULLW  to(R10), Y3, Y4; \
	VPMADDWD Y3, Y4, Y4;      \
	VPADDD   Y4, Y0, Y0

// BOTH_VIEWS writes each view from the parent's other one.
#define BOTH_VIEWS(op, at) op((LAYER_BYTES+at), at); op(at, (LAYER_BYTES+at))
#define RUN(op) BOTH_VIEWS(op, 0); BOTH_VIEWS(op, 32); BOTH_VIEWS(op, 64); BOTH_VIEWS(op, 96)

#define ADVANCE(bytes) ADDQ $bytes, DI; ADDQ $bytes, SI; ADDQ $bytes, R8; ADDQ $bytes, R9; ADDQ $bytes, R10

TEXT ·updateAVX2(SB), NOSPLIT, $0-44
	MOVQ dst+0(FP), DI
	MOVQ parent+8(FP), SI
	MOVQ add+16(FP), R8
	MOVQ sub+24(FP), R9
	MOVQ weights+32(FP), R10
	VPXOR Y0, Y0, Y0
	FILL(const_unitZero, X1, Y1)
	FILL(const_One, X2, Y2)
	MOVL $(LAYER_BYTES/128), CX

units:
	RUN(UPDATE)
	ADVANCE(128)
	DECL CX
	JNZ  units
	TOTAL
	MOVL AX, ret+40(FP)
	VZEROUPPER
	RET

TEXT ·followAVX2(SB), NOSPLIT, $0-32
	MOVQ dst+0(FP), DI
	MOVQ parent+8(FP), SI
	MOVQ add+16(FP), R8
	MOVQ sub+24(FP), R9
	MOVL $(LAYER_BYTES/128), CX

units:
	RUN(FOLLOW)
	ADVANCE(128)
	DECL CX
	JNZ  units
	VZEROUPPER
	RET

// STEP points DX at the weights of step number CX, which is in BX.
#define STEP MOVBLZX (R9)(CX*1), BX; IMUL3Q $const_Width, BX, DX; ADDQ R8, DX

// RATING finishes that step's rating from the sum in AX.
#define RATING ADDL policy_bias(R8)(BX*4), AX; SARL $const_ratingShift, AX; MOVL AX, (DI)(CX*4)

// CLIP loads units as the policy reads them, given unitZero and One.
#define CLIP(address, zero, one, units) \
	VPMAXUW  address, zero, units; \
	VPSUBW   zero, units, units;   \
	VPMINUW  one, units, units;    \
	VPSRLW   $const_policyShift, units, units

// PRODUCTS does 32 units, from bytes on the stack, and adds neighbours.
#define PRODUCTS(at, y) VMOVDQU at(R10), y; VPMADDUBSW at(DX), y, y
#define MORE(at, y) PRODUCTS(at, Y3); VPADDW Y3, y, y

// WEIGH does 256 units, which is sixteen in each lane, and then widens the lanes. Y1 is ones.
#define WEIGH(at, y) \
	PRODUCTS(at, y); MORE((at+32), y); MORE((at+64), y); MORE((at+96), y);       \
	MORE((at+128), y); MORE((at+160), y); MORE((at+192), y); MORE((at+224), y); \
	VPMADDWD Y1, y, y

// The frame holds a byte for each unit, and room to align them.
TEXT ·rateAVX2(SB), 0, $544-48
	MOVQ ratings+0(FP), DI
	MOVQ sums+8(FP), SI
	MOVQ weights+16(FP), R8
	MOVQ steps_base+24(FP), R9
	MOVQ steps_len+32(FP), CX
	LEAQ 31(SP), R10
	ANDQ $-32, R10
	FILL(const_unitZero, X5, Y5)
	FILL(const_One, X2, Y2)
	FILL(1, X1, Y1)
	XORL AX, AX

pack:
	CLIP((SI)(AX*2), Y5, Y2, Y3)
	CLIP(32(SI)(AX*2), Y5, Y2, Y4)
	VPACKUSWB Y4, Y3, Y3
	VPERMQ $0xd8, Y3, Y3 // Packing interleaves the two registers' halves.
	VMOVDQU Y3, (R10)(AX*1)
	ADDQ $32, AX
	CMPQ AX, $const_Width
	JB   pack
	JMP  next

step:
	STEP
	WEIGH(0, Y0)
	WEIGH(256, Y4)
	VPADDD Y4, Y0, Y0
	TOTAL
	RATING

next:
	DECQ CX
	JGE  step
	VZEROUPPER
	RET

// UPDATE512 is UPDATE for 32 units.
#define UPDATE512(from, to) \
	VMOVDQU64 from(SI), Z3;    \
	VPADDW    to(R8), Z3, Z3;  \
	VPSUBW    to(R9), Z3, Z3;  \
	VMOVDQU64 Z3, to(DI);      \
	VPSUBUSW  Z1, Z3, Z3;      \
	VPMINUW   Z2, Z3, Z3;      \
	VPMULLW   to(R10), Z3, Z4; \
	VPMADDWD  Z3, Z4, Z4;      \
	VPADDD    Z4, Z0, Z0

#define TOTAL512 VEXTRACTI64X4 $1, Z0, Y3; VPADDD Y3, Y0, Y0; TOTAL

TEXT ·updateAVX512(SB), NOSPLIT, $0-44
	MOVQ dst+0(FP), DI
	MOVQ parent+8(FP), SI
	MOVQ add+16(FP), R8
	MOVQ sub+24(FP), R9
	MOVQ weights+32(FP), R10
	VPXOR Y0, Y0, Y0
	FILL(const_unitZero, X1, Z1)
	FILL(const_One, X2, Z2)
	MOVL $(LAYER_BYTES/128), CX

units:
	BOTH_VIEWS(UPDATE512, 0)
	BOTH_VIEWS(UPDATE512, 64)
	ADVANCE(128)
	DECL CX
	JNZ  units
	TOTAL512
	MOVL AX, ret+40(FP)
	VZEROUPPER
	RET

// PACK512 puts 64 units in the bytes of register z, whose lower half is y.
#define PACK512(at, y, z) \
	CLIP(at(SI), Z1, Z2, Z3);      \
	CLIP((at+64)(SI), Z1, Z2, Z4); \
	VPMOVWB      Z3, y;            \
	VPMOVWB      Z4, Y4;           \
	VINSERTI64X4 $1, Y4, z, z

// MORE512 adds the products of 64 units to Z0. All 512 make sixteen in each lane.
#define MORE512(at, units) VPMADDUBSW at(DX), units, Z3; VPADDW Z3, Z0, Z0

TEXT ·rateAVX512(SB), NOSPLIT, $0-48
	MOVQ ratings+0(FP), DI
	MOVQ sums+8(FP), SI
	MOVQ weights+16(FP), R8
	MOVQ steps_base+24(FP), R9
	MOVQ steps_len+32(FP), CX
	FILL(const_unitZero, X1, Z1)
	FILL(const_One, X2, Z2)
	PACK512(0, Y6, Z6)
	PACK512(128, Y7, Z7)
	PACK512(256, Y8, Z8)
	PACK512(384, Y9, Z9)
	PACK512(512, Y10, Z10)
	PACK512(640, Y11, Z11)
	PACK512(768, Y12, Z12)
	PACK512(896, Y13, Z13)
	FILL(1, X1, Z1)
	JMP  next

step:
	STEP
	VPMADDUBSW (DX), Z6, Z0
	MORE512(64, Z7)
	MORE512(128, Z8)
	MORE512(192, Z9)
	MORE512(256, Z10)
	MORE512(320, Z11)
	MORE512(384, Z12)
	MORE512(448, Z13)
	VPMADDWD Z1, Z0, Z0
	TOTAL512
	RATING

next:
	DECQ CX
	JGE  step
	VZEROUPPER
	RET
