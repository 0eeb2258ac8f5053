package fuzz

import (
	"math/bits"
	"slices"
)

// shrinker looks for the smallest sequence that still fails. Each candidate goes through
// [state.add], so none is undefined.
type shrinker struct {
	best  Sequence
	fails func(Sequence) bool
	tried map[string]bool
}

func newShrinker(q Sequence, fails func(Sequence) bool) *shrinker {
	return &shrinker{q, fails, map[string]bool{q.String(): true}}
}

func (k *shrinker) try(q Sequence) bool {
	text := q.String()
	if q.Len() == 0 || k.tried[text] || q.end().doubt != "" {
		return false
	}
	k.tried[text] = true
	if !k.fails(q) {
		return false
	}
	k.best = q
	return true
}

// shrink goes on until no step can go and no field can be simpler.
func (k *shrinker) shrink() {
	for k.shorten(); k.simplify(true); {
		k.shorten()
	}
}

// outline does the part of shrink that decides which operations are left.
func (k *shrinker) outline() {
	for k.shorten(); k.simplify(false); {
		k.shorten()
	}
}

// shorten drops runs of steps, ever shorter ones.
func (k *shrinker) shorten() {
	for run := max(1, k.best.Len()/2); run > 0; {
		before := k.best.Len()
		for end := before; end > 0; end = min(end-run, k.best.Len()) {
			k.try(k.best.without(only(end+1) - only(max(1, end+1-run))))
		}
		if run > 1 || k.best.Len() == before {
			run /= 2
		}
	}
}

// without drops steps, and those that are invalid without them. It keeps the rest in order with new waits.
func (q Sequence) without(dropped set) Sequence { return q.rebuild(dropped, 0) }

// gated returns a short sequence with each of its commands in turn behind a gate, which makes most races certain.
func (q Sequence) gated() (variants []Sequence) {
	const short = 7
	for i, s := range q.steps {
		if s.op.enqueues() && q.Len() <= short {
			variants = append(variants, q.rebuild(0, only(i+1)))
		}
	}
	return variants
}

func (q Sequence) rebuild(dropped, gated set) Sequence {
	st := newState()
	st.mends = true
	var renumbered [mostSteps + 1]int
	for i, s := range q.steps {
		for n := range s.references() {
			*n = renumbered[*n] // the case's own queue takes the place of one that is gone
		}
		s.wait = 0
		for n := range q.steps[i].wait.all() {
			s.wait |= only(renumbered[n]) &^ only(0)
		}
		if gated.has(i+1) && st.add(step{op: gateOp}) == nil {
			s.wait |= only(st.count)
		}
		if !dropped.has(i+1) && st.add(s) == nil {
			renumbered[i+1] = st.count
		} else if s.op == subBufferOp {
			renumbered[i+1] = s.dst.mem // and the parent that of a sub-buffer
		}
	}
	return st.sequence()
}

// simplify makes each field smaller, the last step's first, as it limits how small the objects can be.
// Unless it is thorough, it only tries earlier objects and the value 0.
func (k *shrinker) simplify(thorough bool) (progress bool) {
	for i := k.best.Len() - 1; i >= 0; i-- {
		for n := range k.best.steps[i].wait.all() {
			progress = k.change(i, func(s *step) { s.wait &^= only(n) }) || progress
		}
		progress = k.plainer(i) || progress
		for _, f := range k.best.steps[i].op.fields {
			for j := range f.slots(&step{}) {
				progress = k.lower(i, f, func(s *step) *int { return f.slots(s)[j] }, thorough) || progress
			}
		}
	}
	return progress
}

// plainest returns the plain transfer between the same kinds of memory, or nil.
func (o *op) plainest() *op {
	if o == addressedOp {
		return bufferOp
	}
	if o.recorded { // the same command on a queue
		return ops[slices.IndexFunc(ops, func(other *op) bool { return other.command == o.command })]
	}
	for _, plain := range []*op{readOp, writeOp, copyOp} {
		if o.command != nil && o.command.From == plain.command.From && o.command.To == plain.command.To {
			return plain
		}
	}
	return nil
}

// plainer tries a simpler operation in a command's place, so that a bug that any command shows is one finding.
func (k *shrinker) plainer(i int) bool {
	old := k.best.steps[i]
	become := func(o *op) bool {
		return o != nil && o != old.op && k.change(i, func(s *step) {
			*s = step{op: o, wait: old.wait}
			for _, f := range o.fields {
				for j, slot := range f.slots(s) {
					*slot = *f.slots(&old)[j]
				}
			}
		})
	}
	return old.op.enqueues() && become(markerOp) || become(old.op.plainest())
}

func (k *shrinker) lower(i int, f field, slot func(*step) *int, thorough bool) (progress bool) {
	current := func() int { return *slot(&k.best.steps[i]) }
	to := func(value int) bool {
		return value >= 0 && value < current() && (k.change(i, func(s *step) { *slot(s) = value }) ||
			f.plain() && k.change(i, func(s *step) { s.replace(current(), value) }))
	}
	small := 3
	switch {
	case f.reference:
		small = current()
	case !thorough:
		return f.enum != nil && to(0)
	}
	for value := range small {
		if to(value) {
			return true
		}
	}
	// Taking off powers of two keeps a number aligned, and clears a flag.
	for bit := bits.Len(uint(current())) - 1; bit >= 0 && !f.reference; bit-- {
		progress = to(current()-1<<bit) || progress
	}
	return progress
}

// replace changes each number of the step that has a value, for those that have to stay equal.
func (s *step) replace(old, value int) {
	for _, f := range s.op.fields {
		for _, slot := range f.slots(s) {
			if f.plain() && *slot == old {
				*slot = value
			}
		}
	}
}

func (k *shrinker) change(i int, edit func(*step)) bool {
	steps := slices.Clone(k.best.steps)
	before := steps[i]
	edit(&steps[i])
	st := newState()
	st.mends = steps[i].wait == before.wait // another queue or object may call for other waits
	for _, s := range steps {
		if st.add(s) != nil {
			return false
		}
	}
	return k.try(st.sequence())
}
