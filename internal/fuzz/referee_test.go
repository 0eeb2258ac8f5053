package fuzz

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/internal/command"
)

// referee judges a sequence without [state]: it searches a graph of the steps, and looks at every byte.
type referee struct {
	steps []step  // from 1
	edges [][]int // what each command directly waits for
}

func referTo(q Sequence) error {
	r := referee{steps: append([]step{{op: queueOp}}, q.steps...), edges: make([][]int, q.Len()+1)}
	var seenByHost []int
	closed, released := map[int]bool{}, map[int]bool{}
	for n := 1; n < len(r.steps); n++ {
		s := r.steps[n]
		for _, used := range append(slices.Collect(s.wait.all()), s.queue, s.src.mem, s.dst.mem) {
			if used >= n || released[used] && s.op != unmapOp {
				return fmt.Errorf("step %d uses %d, which is not there", n, used)
			}
		}
		if s.op.enqueues() {
			r.edges[n] = slices.Concat(seenByHost, slices.Collect(s.wait.all()), r.queueOrder(n))
		}
		awaited, blocks := r.awaited(n)
		if seenByHost = append(seenByHost, awaited...); blocks {
			clear(closed)
		}
		if s.op.command == command.SVMFree {
			released[s.dst.mem] = true
		}
		switch s.op {
		case gateOp:
			closed[n] = true
		case openOp:
			delete(closed, s.dst.mem)
		case retainOp:
			if len(closed) > 0 {
				return fmt.Errorf("step %d releases a reference behind a gate", n)
			}
		case releaseOp, releaseQueueOp:
			gone := max(s.queue, s.dst.mem)
			released[gone] = true
			if made := r.steps[gone].op; len(closed) > 0 && !made.enqueues() && (made != gateOp || closed[gone]) {
				return fmt.Errorf("step %d releases an object behind a gate", n)
			}
		}
		if err := r.checkAccess(n); err != nil {
			return fmt.Errorf("step %d %w", n, err)
		}
	}
	return nil
}

func (r referee) commandsOn(queue, before int) (commands []int) {
	for n := 1; n < before; n++ {
		if r.steps[n].op.enqueues() && r.steps[n].queue == queue {
			commands = append(commands, n)
		}
	}
	return commands
}

func (r referee) queueOrder(n int) []int {
	s := r.steps[n]
	earlier := r.commandsOn(s.queue, n)
	if r.steps[s.queue].flags&int(cl.QueueOutOfOrderExecModeEnable) == 0 || s.wait == 0 && slices.Contains([]*op{markerOp, barrierOp, releaseQueueOp}, s.op) {
		return earlier
	}
	return slices.DeleteFunc(earlier, func(e int) bool { return r.steps[e].op != barrierOp })
}

func (r referee) awaited(n int) (commands []int, blocks bool) {
	switch s := r.steps[n]; {
	case s.op == waitOp:
		return slices.Collect(s.wait.all()), true
	case s.op == threadsOp:
		for queue := range n {
			commands = append(commands, r.commandsOn(queue, n)...)
		}
		return commands, true
	case s.thread != 0:
		return []int{n}, true
	case s.op == finishOp, s.op == svmOp, s.op == usmOp, (s.op == bufferOp || s.op == addressedOp || s.op == imageOp) && s.empty == 0 && s.flags&int(cl.MemUseHostPtr|cl.MemCopyHostPtr) == 0:
		return r.commandsOn(s.queue, n), true
	case s.blocking == 1 && !strings.HasPrefix(s.op.name, "write"):
		return []int{n}, true
	default:
		return nil, s.blocking == 1
	}
}

func (r referee) precedes(a, b int) bool {
	together := a < b && !slices.ContainsFunc(r.steps[a:b+1], func(s step) bool { return s.thread == 0 })
	if together && r.steps[a].thread != r.steps[b].thread {
		return false
	}
	seen := map[int]bool{}
	for todo := []int{b}; len(todo) > 0; todo = todo[1:] {
		for _, n := range r.edges[todo[0]] {
			if !seen[n] {
				seen[n], todo = true, append(todo, n)
			}
		}
	}
	return seen[a]
}

// extent returns the object with the memory, and the part of it that another object covers.
func (r referee) extent(mem int) (root, from, to int) {
	switch s := r.steps[mem]; s.op {
	case subBufferOp:
		return s.dst.mem, s.dst.at[0], s.dst.at[0] + s.size[0]
	case bufferImageOp:
		return r.extent(s.dst.mem)
	default:
		return mem, 0, s.size[0]
	}
}

type use struct {
	mem    int
	writes bool
}

func (r referee) uses(n int) (uses []use) {
	s := r.steps[n]
	if s.op == unmapOp {
		s = r.steps[s.dst.mem]
	}
	if s.op.enqueues() && s.src.mem != 0 {
		uses = append(uses, use{s.src.mem, s.op == migrateOp})
	}
	if s.op.enqueues() && s.dst.mem != 0 {
		uses = append(uses, use{s.dst.mem, s.op.makes != aMapping || s.flags != int(cl.MapRead)})
	}
	return uses
}

func (r referee) checkAccess(n int) error {
	s := r.steps[n]
	if s.op == unmapOp && !r.precedes(s.dst.mem, n) {
		return fmt.Errorf("may run before its map")
	}
	for _, mine := range r.uses(n) {
		root, from, to := r.extent(mine.mem)
		for e := 1; e < n; e++ {
			for _, theirs := range r.uses(e) {
				otherRoot, otherFrom, otherTo := r.extent(theirs.mem)
				if root != otherRoot || !mine.writes && !theirs.writes {
					continue
				}
				if from < otherTo && otherFrom < to && !r.precedes(e, n) {
					return fmt.Errorf("races with %d", e)
				}
				unmap := slices.IndexFunc(r.steps, func(u step) bool { return u.op == unmapOp && u.dst.mem == e })
				if r.steps[e].op.makes == aMapping && s.op.makes != aMapping && s.op != unmapOp && (unmap < 0 || !r.precedes(unmap, n)) {
					return fmt.Errorf("may run while %d is mapped", e)
				}
			}
		}
	}
	return r.checkBytes(s)
}

func (r referee) checkBytes(s step) error {
	if c := s.op.command; c == nil || c.Role == command.Unmaps || c.To == command.Object || !c.Takes(linear) || onImage(c) || s.size[0]*max(1, s.size[1])*max(1, s.size[2]) > 500 {
		return nil
	}
	touched := map[[2]int]bool{}
	for _, side := range []side{s.src, s.dst} {
		row := max(side.pitch.Row, s.size[0])
		slice := max(side.pitch.Slice, row*s.size[1])
		root, from, to := r.extent(side.mem)
		for z := 0; side.mem != 0 && z < max(1, s.size[2]); z++ {
			for i := range s.size[0] * max(1, s.size[1]) {
				at := [2]int{root, from + side.at[0] + i%s.size[0] + (side.at[1]+i/s.size[0])*row + (side.at[2]+z)*slice}
				if at[1] >= to || touched[at] {
					return fmt.Errorf("touches byte %d, which is out of bounds or on both sides", at[1])
				}
				touched[at] = true
			}
		}
	}
	return nil
}
