//go:build lab && !purego

#include "textflag.h"

// Both loops work on 64 units at a time, in Y0 to Y7, at byte AX of a
// 1,024-byte row. Y13 is one and Y14 is zero.
#define EACH(op) op(0, Y0); op(32, Y1); op(64, Y2); op(96, Y3); op(128, Y4); op(160, Y5); op(192, Y6); op(224, Y7)

#define CONSTANTS \
	MOVL $0x3f800000, AX; VMOVD AX, X13; VBROADCASTSS X13, Y13; \
	VXORPS Y14, Y14, Y14; XORL AX, AX

// ROW points DX at these units in the row of input number BX.
#define ROW MOVBLZX (R8)(BX*1), DX; SHLQ $10, DX; ADDQ SI, DX; ADDQ AX, DX

#define CLEAR(at, y) VXORPS y, y, y
#define GATHER(at, y) VADDPS at(DX), y, y
#define ACTIVATE(at, y) \
	VMAXPS Y14, y, y; VMINPS Y13, y, y; VMOVUPS y, at(DI)(AX*1); \
	VMULPS y, y, y; VMULPS at(R10)(AX*1), y, y; VADDPS y, Y12, Y12

TEXT ·forward(SB), NOSPLIT, $0-52
	CMPB ·avx2(SB), $0
	JNE  2(PC)
	JMP  ·forwardGo(SB)
	MOVQ hidden+0(FP), DI
	MOVQ m+8(FP), SI
	MOVQ inputs_base+16(FP), R8
	MOVQ inputs_len+24(FP), R9
	MOVQ head+40(FP), R10
	CONSTANTS
	VXORPS Y12, Y12, Y12

units:
	EACH(CLEAR)
	XORL BX, BX

rows:
	ROW
	EACH(GATHER)
	INCQ BX
	CMPQ BX, R9
	JB   rows
	EACH(ACTIVATE)
	ADDQ $256, AX
	CMPQ AX, $1024
	JB   units
	VEXTRACTF128 $1, Y12, X0
	VADDPS X12, X0, X0
	VHADDPS X0, X0, X0
	VHADDPS X0, X0, X0
	VMOVSS X0, ret+48(FP)
	VZEROUPPER
	RET

#define SLOPE(at, y) \
	VMOVUPS at(DI)(AX*1), Y8; VMULPS Y8, Y12, y; \
	VMULPS Y8, y, Y9; VADDPS at(R11)(AX*1), Y9, Y9; VMOVUPS Y9, at(R11)(AX*1); \
	VADDPS y, y, y; VMULPS at(R10)(AX*1), y, y; \
	VCMPPS $1, Y13, Y8, Y8; VANDPS Y8, y, y
#define SCATTER(at, y) VADDPS at(DX), y, Y8; VMOVUPS Y8, at(DX)

TEXT ·backward(SB), NOSPLIT, $0-60
	CMPB ·avx2(SB), $0
	JNE  2(PC)
	JMP  ·backwardGo(SB)
	MOVQ hidden+0(FP), DI
	MOVQ grad+8(FP), SI
	MOVQ inputs_base+16(FP), R8
	MOVQ inputs_len+24(FP), R9
	MOVQ head+40(FP), R10
	MOVQ headGrad+48(FP), R11
	VBROADCASTSS miss+56(FP), Y12
	CONSTANTS

units:
	EACH(SLOPE)
	XORL BX, BX

rows:
	ROW
	EACH(SCATTER)
	INCQ BX
	CMPQ BX, R9
	JB   rows
	ADDQ $256, AX
	CMPQ AX, $1024
	JB   units
	VZEROUPPER
	RET
