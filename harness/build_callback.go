package harness

import "github.com/clconform/clconform/cl"

// WatchBuild has begin pass a callback to a build, a compilation or a link, and returns that call's error.
// The callback does each action before its call is recorded.
func WatchBuild(t *T, begin func(notify func(cl.Program)) error, actions ...func(cl.Program)) (*Callback, error) {
	c := &Callback{t: t}
	err := begin(func(program cl.Program) {
		for _, action := range actions {
			action(program)
		}
		c.called(uintptr(program), 0)
	})
	return c.setBy(nil), err
}
