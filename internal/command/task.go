package command

import "github.com/clconform/clconform/cl"

// Task runs a kernel with one work-item.
var Task = add(Command{
	Name: "task", Call: "clEnqueueTask", Promise: "runs one work-item on the buffers that are its arguments, and changes nothing else",
	Since: 2, Event: cl.CommandTask, From: Buffer, To: Buffer, Kernel: AddOne, Effect: addOne,
	Enqueue: func(q cl.Queue, a *Args, e cl.Events) error { return q.Task(a.Launch.bound(), e) },
})
