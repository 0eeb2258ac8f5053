package worker

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
)

var (
	// shortageCodes are how a driver passes on that the machine has refused it something.
	shortageCodes = []string{
		"CL_OUT_OF_HOST_MEMORY", "CL_OUT_OF_RESOURCES", "CL_MEM_OBJECT_ALLOCATION_FAILURE", "CL_MAP_FAILURE",
		"CL_BUILD_PROGRAM_FAILURE", "CL_COMPILER_NOT_AVAILABLE", "CL_DEVICE_NOT_AVAILABLE", "CL_INVALID_PROGRAM_EXECUTABLE",
		"CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST",
	}
	saysOutOfMemory = regexp.MustCompile(`(?i)out of memory|cannot allocate|bad_alloc|pthread_create failed|memory allocation of`)
	folderVariable  = regexp.MustCompile(`^\w*(CACHE|TMP|TEMP)\w*=`)
)

// blameShortage makes a failure an error if the machine is short of what the driver would have needed to avoid it.
// An error gives no verdict, so a real bug that is taken for one still turns no gate green.
func (w *Worker) blameShortage(ending *harness.Ending) {
	f := ending.Failure
	died := f.Symptom == result.Crashed || f.Symptom == result.Hung || f.Symptom == result.Stalled
	if !died && !slices.Contains(shortageCodes, f.Got) {
		return
	}
	cause := fullFolder()
	if limit, limited := addressSpaceLimit(); cause == "" && limited {
		const needed = 512 << 20 // by a compiler, or by a case's buffers
		if w.currentFlight().addressSpace+needed > limit || died && saysOutOfMemory.MatchString(w.output.end()) {
			cause = "the address space is limited to " + humanize.IBytes(limit) + " (ulimit -v), and the worker is short of it"
		}
	}
	if cause == "" && f.Got == "killed by SIGXFSZ" {
		cause = "the size of files is limited (ulimit -f)"
	}
	if cause == "" {
		return
	}
	w.Stop()
	notes := append(ending.Notes, ending.AsAttempt(result.Starved))
	*ending = harness.Ending{Notes: notes}
	ending.Status, ending.Cause, ending.Damaged = result.Error, cause, true
	ending.Message = result.Labelled("found", cause) + "\n" + result.Labelled("so", f.Found)
}

// fullFolder looks where drivers put what they compile.
func fullFolder() string {
	cache, _ := os.UserCacheDir()
	folders := []string{os.TempDir(), cache}
	for _, setting := range os.Environ() {
		if name := folderVariable.FindString(setting); name != "" {
			folders = append(folders, strings.TrimPrefix(setting, name))
		}
	}
	if i := slices.IndexFunc(folders, isFull); i >= 0 {
		return fmt.Sprintf("no space is left in the folder %s", folders[i])
	}
	return ""
}

// LimitsNote returns a line for each limit of the machine that may keep a driver from starting.
func LimitsNote() (note string) {
	if limit, limited := addressSpaceLimit(); limited {
		note += "\nnote: the address space is limited to " + humanize.IBytes(limit) + " (ulimit -v), which may be too little for a driver"
	}
	if full := fullFolder(); full != "" {
		note += "\nnote: " + full
	}
	return note
}
