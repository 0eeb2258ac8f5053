package context

import (
	"bytes"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

const svmTraits = noObjects | oneDevice

var svm = harness.Needs{sharedMemory}

var svmCommands = []command{
	{"svm_memcpy", "clEnqueueSVMMemcpy", cl.CommandSVMMemcpy, svmTraits | canBlock, svm, withSVM(func(t *harness.T, from place) job {
		to := newHost(t)
		return moves(t, from, to, func(q cl.Queue, e cl.Events) error {
			return q.SVMMemcpy(blocks(t), cl.PointerTo(to.host), from.svm, jobSize, e)
		})
	})},
	{"svm_fill", "clEnqueueSVMMemFill", cl.CommandSVMMemfill, svmTraits, svm, withSVM(func(t *harness.T, to place) job {
		pattern := t.Host(4)
		return overwrites(t, to, bytes.Repeat(pattern.Want, jobSize/4), func(q cl.Queue, e cl.Events) error {
			return q.SVMMemFill(to.svm, pattern.Bytes, jobSize, e)
		})
	})},
	{"svm_map", "clEnqueueSVMMap", cl.CommandSVMMap, svmTraits | canBlock, svm, withSVM(func(t *harness.T, from place) job {
		mapping := place{contents: func() []byte { return from.svm.Bytes(jobSize) }}
		return moves(t, from, mapping, func(q cl.Queue, e cl.Events) error { return q.SVMMap(blocks(t), cl.MapRead, from.svm, jobSize, e) }).
			then(func() { t.Must(t.Queue().SVMUnmap(from.svm)) })
	})},
	{"svm_unmap", "clEnqueueSVMUnmap", cl.CommandSVMUnmap, svmTraits, svm, withSVM(func(t *harness.T, to place) job {
		t.Must(t.Queue().SVMMap(true, cl.MapWrite, to.svm, jobSize))
		want := t.Randomize(to.svm.Bytes(jobSize))
		return movesNothing(t, func(q cl.Queue, e cl.Events) error { return q.SVMUnmap(to.svm, e) }).
			then(func() { t.Compare("the unmapped memory", to.contents(), want) })
	})},
	// Before OpenCL 3.0 its command type is open.
	{"svm_migrate", "clEnqueueSVMMigrateMem", cl.CommandSVMMigrateMem, svmTraits, harness.Needs{cl30[0], sharedMemory}, withSVM(func(t *harness.T, p place) job {
		return moves(t, p, p, func(q cl.Queue, e cl.Events) error { return q.SVMMigrateMem([]cl.Pointer{p.svm}, 0, e) })
	})},
	{"svm_free", "clEnqueueSVMFree", cl.CommandSVMFree, svmTraits | profiledIn30, svm, func(t *harness.T) job {
		doomed := newSVM(t)
		return movesNothing(t, func(q cl.Queue, e cl.Events) error { return q.SVMFree([]cl.Pointer{doomed.svm}, e) })
	}},
}

func newSVM(t *harness.T) place {
	memory := harness.Must(t.Context().SVMAlloc(cl.MemReadWrite, jobSize, 0))
	return place{
		svm: memory,
		write: func(data []byte) enqueuer {
			return func(q cl.Queue, e cl.Events) error { return q.SVMMemcpy(false, memory, cl.PointerTo(data), jobSize, e) }
		},
		contents: readInto(t, func(host []byte) error { return t.Queue().SVMMemcpy(true, cl.PointerTo(host), memory, jobSize) }),
	}
}

// withSVM frees the job's memory after its check. A failed case leaks it, as a command may still be using it.
func withSVM(prepare func(*harness.T, place) job) func(*harness.T) job {
	return func(t *harness.T) job {
		p := newSVM(t)
		return prepare(t, p).then(func() {
			t.Must(t.Queue().Finish())
			t.Context().SVMFree(p.svm)
		})
	}
}
