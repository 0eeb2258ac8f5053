package e2e

import (
	"os"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/clconform/clconform/harness/result"
)

const heldCopy = "context/wait_list/command=copy_buffer/for=user_event"

func TestSlowIsNotWrong(t *testing.T) {
	t.Parallel()
	machine{fault: "slow_callbacks"}.clconform(t, "run", "--jobs", "3", "context/callback_after_release").expect(t, 0, "3 passed")
	machine{fault: "slow_commands"}.clconform(t, "run", heldCopy).expect(t, 0, "2 passed")
}

func TestPatienceSetsHowLongACaseWaits(t *testing.T) {
	out, run := machine{fault: "destructors_never_run"}.run(t, "--patience", "200ms", "buffers/create_on_svm/object=buffer")
	out.expect(t, 1, "--patience 200ms")
	for _, c := range run.Cases {
		if c.Status != result.Fail || c.Failure.Symptom != result.Stalled {
			t.Errorf("%s is %s, want a stall:\n%s", c.ID, c.Status, c.Message)
		}
	}
}

func TestSlownessHidesNoDisorder(t *testing.T) {
	for _, fault := range []string{"slow_flush_hides_disorder", "late_flush_hides_disorder"} {
		_, run := machine{fault: fault}.run(t, heldCopy)
		for _, c := range run.Cases {
			if c.Status != result.Fail || c.Severity != result.WrongData {
				t.Errorf("%s: %s is %s (%s), want wrong data", fault, c.ID, c.Status, c.Severity)
			}
		}
	}
}

// Oclgrind's clFlush does not return while a command is held back.
func TestACheckThatCannotBeMadeIsNoPass(t *testing.T) {
	_, run := machine{driver: "oclgrind"}.run(t, heldCopy, "buffers/dependency/link=*/first=write/then=read/*")
	count := map[result.Reason]int{}
	for _, c := range run.Cases {
		if count[c.Reason]++; result.TestOf(c.ID) == "context/wait_list" && c.Status != result.Pass {
			t.Errorf("%s is %s, though its queue can be watched from another thread", c.ID, c.Status)
		}
	}
	if count[result.Inconclusive] == 0 {
		t.Error("no case is inconclusive, though some must flush two queues")
	}
}

func TestASuspendedMachineMissesNoDeadline(t *testing.T) {
	t.Parallel()
	m := inFolder(t)
	cmd := m.with("slow_commands", "CLFAULT_LOG="+m.path("reached")).command(binary, "run", "--timeout", "3s", heldCopy)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "a slow call", func() bool { _, err := os.Stat(m.path("reached")); return err == nil })
	all := append(childrenOf(cmd.Process.Pid), strconv.Itoa(cmd.Process.Pid))
	for _, signal := range []syscall.Signal{syscall.SIGSTOP, syscall.SIGCONT} {
		for _, text := range all {
			pid, _ := strconv.Atoi(text)
			_ = syscall.Kill(pid, signal) // the status below tells
		}
		if signal == syscall.SIGSTOP {
			time.Sleep(4 * time.Second)
		}
	}
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
}
