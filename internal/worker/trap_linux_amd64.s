#include "go_asm.h"
#include "textflag.h"

#define SYS_read 0
#define SYS_write 1
#define SYS_open 2
#define SYS_rt_sigaction 13
#define SYS_getpid 39
#define SYS_gettid 186
#define SYS_tgkill 234
#define siginfo_code 8
#define ucontext_rip 168

GLOBL ·trapHandler(SB), NOPTR, $8
DATA ·trapHandler(SB)/8, $handle<>(SB)

// handle is a C signal handler: DI is the signal, SI its siginfo and DX its ucontext.
// The return from a signal restores every register.
TEXT handle<>(SB), NOSPLIT|NOFRAME, $0
	MOVLQZX DI, R12
	MOVL siginfo_code(SI), R13
	MOVQ ucontext_rip(DX), R8
	LEAQ ·trapping(SB), BX

	// Give the signal back to its previous handler.
	MOVQ R12, SI
	SHLQ $5, SI
	LEAQ trapState_previous(BX)(SI*1), SI
	MOVQ R12, DI
	XORL DX, DX
	MOVL $8, R10
	MOVL $SYS_rt_sigaction, AX
	SYSCALL

	// A fault comes again by itself. A signal that was sent is sent again, and waits for the return.
	CMPL R13, $0
	JGT first
	MOVL $SYS_gettid, AX
	SYSCALL
	MOVQ AX, SI
	MOVL $SYS_getpid, AX
	SYSCALL
	MOVQ AX, DI
	MOVQ R12, DX
	MOVL $SYS_tgkill, AX
	SYSCALL

first:
	MOVL $1, AX
	XCHGQ AX, trapState_taken(BX)
	TESTQ AX, AX
	JZ record
	RET

record:
	MOVQ trapState_trap(BX), R9
	MOVQ R8, trap_pc(R9)
	MOVQ R12, trap_signal(R9)

	LEAQ trapState_mapsPath(BX), DI
	XORL SI, SI
	MOVL $SYS_open, AX
	SYSCALL
	MOVQ AX, R13

copy:
	MOVQ R13, DI
	LEAQ trapState_buffer(BX), SI
	MOVL $4096, DX
	MOVL $SYS_read, AX
	SYSCALL
	CMPQ AX, $0
	JLE unwind
	MOVQ trapState_file(BX), DI
	MOVQ AX, DX
	MOVL $SYS_write, AX
	SYSCALL
	JMP copy

unwind:
	// A jump and not a call: the unwinder could not get past a frame of this function.
	LEAQ trap_frames(R9), DI
	MOVL $const_mostFrames, SI
	MOVQ trapState_backtrace(BX), AX
	JMP AX
