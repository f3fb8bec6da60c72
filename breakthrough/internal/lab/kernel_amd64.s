//go:build lab && !purego

#include "textflag.h"

// The loops work on 64 units at a time, in Y0 to Y7, at byte AX of a
// 1,024-byte row. Y13 is one and Y14 is zero.
#define EACH(op) op(0, Y0); op(32, Y1); op(64, Y2); op(96, Y3); op(128, Y4); op(160, Y5); op(192, Y6); op(224, Y7)

#define CONSTANTS \
	MOVL $0x3f800000, AX; VMOVD AX, X13; VBROADCASTSS X13, Y13; \
	VXORPS Y14, Y14, Y14; XORL AX, AX

// ROW points DX at these units in the row of input number BX.
#define ROW MOVBLZX (R8)(BX*1), DX; SHLQ $10, DX; ADDQ SI, DX; ADDQ AX, DX

// TOTAL adds up the eight lanes of Y12 in X0.
#define TOTAL VEXTRACTF128 $1, Y12, X0; VADDPS X12, X0, X0; VHADDPS X0, X0, X0; VHADDPS X0, X0, X0

#define CLEAR(at, y) VXORPS y, y, y
#define GATHER(at, y) VADDPS at(DX), y, y
#define ACTIVATE(at, y) \
	VMAXPS Y14, y, y; VMINPS Y13, y, y; VMOVUPS y, at(DI)(AX*1); \
	VMULPS y, y, y; VMULPS at(R10)(AX*1), y, y; VADDPS y, Y12, Y12

TEXT ·forwardAVX2(SB), NOSPLIT, $0-52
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
	TOTAL
	VMOVSS X0, ret+48(FP)
	VZEROUPPER
	RET

#define SLOPE(at, y) \
	VMOVUPS at(DI)(AX*1), Y8; VMULPS Y8, Y12, y; \
	VMULPS Y8, y, Y9; VADDPS at(R11)(AX*1), Y9, Y9; VMOVUPS Y9, at(R11)(AX*1); \
	VADDPS y, y, y; VMULPS at(R10)(AX*1), y, y; VADDPS at(R12)(AX*1), y, y; \
	VCMPPS $1, Y13, Y8, Y9; VANDPS Y9, y, y; VCMPPS $1, Y8, Y14, Y9; VANDPS Y9, y, y
#define SCATTER(at, y) VADDPS at(DX), y, Y8; VMOVUPS Y8, at(DX)

TEXT ·backwardAVX2(SB), NOSPLIT, $0-68
	MOVQ hidden+0(FP), DI
	MOVQ grad+8(FP), SI
	MOVQ inputs_base+16(FP), R8
	MOVQ inputs_len+24(FP), R9
	MOVQ head+40(FP), R10
	MOVQ headGrad+48(FP), R11
	MOVQ slopes+56(FP), R12
	VBROADCASTSS miss+64(FP), Y12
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

#define PRODUCT(at, y) VMOVUPS at(DI)(AX*1), Y8; VMULPS at(SI)(AX*1), Y8, Y8; VADDPS Y8, y, y

TEXT ·dotAVX2(SB), NOSPLIT, $0-20
	MOVQ a+0(FP), DI
	MOVQ b+8(FP), SI
	XORL AX, AX
	EACH(CLEAR)

units:
	EACH(PRODUCT)
	ADDQ $256, AX
	CMPQ AX, $1024
	JB   units
	VADDPS Y1, Y0, Y0; VADDPS Y3, Y2, Y2; VADDPS Y5, Y4, Y4; VADDPS Y7, Y6, Y6
	VADDPS Y2, Y0, Y0; VADDPS Y6, Y4, Y4; VADDPS Y4, Y0, Y12
	TOTAL
	VMOVSS X0, ret+16(FP)
	VZEROUPPER
	RET

#define SCALE(at, y) VMULPS at(SI)(AX*1), Y12, y; VADDPS at(DI)(AX*1), y, y; VMOVUPS y, at(DI)(AX*1)

TEXT ·addScaledAVX2(SB), NOSPLIT, $0-20
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	VBROADCASTSS scale+16(FP), Y12
	XORL AX, AX

units:
	EACH(SCALE)
	ADDQ $256, AX
	CMPQ AX, $1024
	JB   units
	VZEROUPPER
	RET
