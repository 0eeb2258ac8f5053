package runner

import (
	"context"
	"slices"
	"time"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/worker"
)

// findHistory replays what the worker ran before a failure that is gone without that. If the failure comes
// back, it sets After. Shrinking gets only half of the budget, so that later failures get their replay.
func (l *lane) findHistory(ctx context.Context, i int, c *result.Case) {
	used := func() float64 {
		l.mu.Lock()
		defer l.mu.Unlock()
		return l.budgetUsed(l.replaying)
	}
	if used() >= 1 {
		c.Attempts = append(c.Attempts, result.Attempt{Kind: result.Replay, Status: result.NotRun, Cause: "--history-time is used up"})
		return
	}
	stop(l.second)
	recorded := func(history []int) bool {
		answer := l.replay(ctx, history, i)
		addAttempt(c, result.Replay, answer)
		return answer.Status.Broken()
	}
	// A fault that strikes at random comes back now and then by chance, but hardly twice more in three tries.
	confirmed := func(history []int) bool {
		first, second := recorded(history), recorded(history)
		return first && second || first != second && recorded(history)
	}
	if !recorded(l.history) {
		return
	}
	limit := min(0.5, used()+0.25)
	found := shrink(l.history,
		func(history []int) bool { return l.replay(ctx, history, i).Status.Broken() },
		func() bool { return ctx.Err() == nil && used() < limit })
	if !confirmed(found) {
		if len(found) == len(l.history) || !confirmed(l.history) {
			return
		}
		found = l.history
	}
	for _, earlier := range found {
		c.After = append(c.After, l.plan[earlier].ID)
	}
}

// replay runs a history and then a case in a new worker, and returns the answer for that case.
func (l *lane) replay(ctx context.Context, history []int, i int) (answer worker.Answer) {
	defer l.charge(&l.replaying, time.Now())
	w, err := l.newWorker(ctx, false)
	if err != nil {
		return worker.NoWorker(err)
	}
	defer w.Stop()
	for batch := range slices.Chunk(append(slices.Clip(history), i), worker.MaxPending) {
		jobs := make([]worker.Job, len(batch))
		for n, each := range batch {
			jobs[n] = l.job(each)
		}
		w.Send(jobs...)
		for range batch {
			if w.Stopped() {
				return worker.NoWorker(errHistoryEndedWorker)
			}
			answer = w.Await(ctx, l.timeout())
		}
	}
	return answer
}

// shrink returns a short part of a history that still brings a failure back, as the whole does and no history does not.
// It finds the needed cases one by one, each by bisecting for the latest point from which the rest will do.
func shrink(history []int, bringsBack func([]int) bool, timeLeft func() bool) []int {
	// So many neighbours that are all needed are a count of calls or objects, which needs the rest as well.
	const mostInARow = 4
	var needed []int
	rest := history
	enough := func(from int) bool { return timeLeft() && bringsBack(slices.Concat(needed, rest[from:])) }
	for inARow := 0; len(rest) > 0 && inARow < mostInARow && timeLeft(); {
		if len(needed) > 0 && enough(len(rest)) {
			return needed
		}
		good, bad := 0, len(rest)
		if inARow > 0 && bad > 1 && !enough(1) {
			bad = 1
		}
		for bad-good > 1 {
			if middle := (good + bad) / 2; enough(middle) {
				good = middle
			} else {
				bad = middle
			}
		}
		if inARow++; good > 0 {
			inARow = 0
		}
		needed, rest = append(needed, rest[good]), rest[good+1:]
	}
	return slices.Concat(needed, rest)
}
