//go:build !purego

#include "go_asm.h"
#include "textflag.h"

TEXT ·hasAVX2(SB), NOSPLIT, $0-1
	MOVB $0, ret+0(FP)
	MOVL $1, AX
	CPUID
	ANDL $(3<<27), CX // OSXSAVE and AVX, which imply a leaf 7
	CMPL CX, $(3<<27)
	JNE  done
	XORL CX, CX
	XGETBV
	ANDL $6, AX       // the system saves the X and Y registers
	CMPL AX, $6
	JNE  done
	MOVL $7, AX
	CPUID
	BTL  $5, BX
	SETCS ret+0(FP)

done:
	RET

// UPDATE does sixteen units. Y0 is the sum, Y1 is zero and Y2 is One.
#define UPDATE(at) \
	VMOVDQU  at(SI)(AX*1), Y3;      \
	VPADDW   at(R8)(AX*1), Y3, Y3;  \
	VPSUBW   at(R9)(AX*1), Y3, Y3;  \
	VPSUBW   at(R10)(AX*1), Y3, Y3; \
	VMOVDQU  Y3, at(DI)(AX*1);      \
	VPMAXSW  Y1, Y3, Y3;            \
	VPMINSW  Y2, Y3, Y3;            \
	VPMULLW  at(R11)(AX*1), Y3, Y4; \
	VPMADDWD Y3, Y4, Y4;            \
	VPADDD   Y4, Y0, Y0

// TOTAL adds up the eight lanes of Y0 in AX.
#define TOTAL \
	VEXTRACTI128 $1, Y0, X3;    \
	VPADDD       X3, X0, X0;    \
	VPSHUFD      $0x4e, X0, X3; \
	VPADDD       X3, X0, X0;    \
	VPSHUFD      $0xb1, X0, X3; \
	VPADDD       X3, X0, X0;    \
	VMOVD        X0, AX

TEXT ·updateAVX2(SB), NOSPLIT, $0-52
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ add+16(FP), R8
	MOVQ sub+24(FP), R9
	MOVQ taken+32(FP), R10
	MOVQ head+40(FP), R11
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	MOVL $const_One, AX
	VMOVD AX, X2
	VPBROADCASTW X2, Y2
	XORL AX, AX

loop:
	UPDATE(0)
	UPDATE(32)
	UPDATE(64)
	UPDATE(96)
	ADDQ $128, AX
	CMPQ AX, $(2*const_Width)
	JB   loop
	TOTAL
	MOVL AX, ret+48(FP)
	VZEROUPPER
	RET

// WEIGH does 32 units, from bytes on the stack. Y1 is ones.
#define WEIGH(at) \
	VMOVDQU    at(R10), Y3;     \
	VPMADDUBSW at(DX), Y3, Y3;  \
	VPMADDWD   Y1, Y3, Y3;      \
	VPADDD     Y3, Y0, Y0
#define WEIGH4(at) WEIGH(at); WEIGH((at+32)); WEIGH((at+64)); WEIGH((at+96))

TEXT ·rateAVX2(SB), 0, $544-48
	MOVQ ratings+0(FP), DI
	MOVQ sums+8(FP), SI
	MOVQ weights+16(FP), R8
	MOVQ steps_base+24(FP), R9
	MOVQ steps_len+32(FP), CX
	LEAQ 31(SP), R10
	ANDQ $-32, R10
	MOVL $(const_One/2), AX
	VMOVD AX, X2
	VPBROADCASTB X2, Y2
	VPCMPEQW Y1, Y1, Y1
	VPSRLW $15, Y1, Y1
	XORL AX, AX

pack:
	VMOVDQU (SI)(AX*2), Y3
	VMOVDQU 32(SI)(AX*2), Y4
	VPSRAW $1, Y3, Y3
	VPSRAW $1, Y4, Y4
	VPACKUSWB Y4, Y3, Y3
	VPERMQ $0xd8, Y3, Y3
	VPMINUB Y2, Y3, Y3
	VMOVDQU Y3, (R10)(AX*1)
	ADDQ $32, AX
	CMPQ AX, $const_Width
	JB   pack
	JMP  next

step:
	MOVBLZX (R9)(CX*1), DX
	IMULQ $const_Width, DX
	ADDQ R8, DX
	VPXOR Y0, Y0, Y0
	WEIGH4(0); WEIGH4(128); WEIGH4(256); WEIGH4(384)
	TOTAL
	MOVL AX, (DI)(CX*4)

next:
	DECQ CX
	JGE  step
	VZEROUPPER
	RET
