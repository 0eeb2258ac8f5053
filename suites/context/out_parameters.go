package context

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/queries"
)

// ask returns some queries of an object.
func ask[N any](info func(N) cl.Query, names ...N) (list []cl.Query) {
	for _, name := range names {
		list = append(list, info(name))
	}
	return list
}

func outParameters(object, call string, needs harness.Needs, of harness.Axes, questions func(*harness.T) []cl.Query) harness.Test {
	return harness.Test{
		Name: object + "_out_parameters", Rule: harness.Rule{Call: call, Text: queries.OptionalText}, Needs: needs, Axes: of,
		Where: func(c harness.Case) bool {
			if c.Has(contextRecipe) { // contexts are costly on a GPU, and some drivers refuse the other recipes
				return slices.Contains([]string{"no_properties", "empty_properties", "platform_and_callback", "reversed_devices"}, contextRecipe.NameOf(c))
			}
			return !c.Has(queueAPI) || apiTakesMode(c)
		},
		Run: func(t *harness.T) {
			var list []cl.Query
			axes.Errcode.OrFirst(t)(func() { list = questions(t) })
			queries.CheckForms(t, list...)
		},
	}
}

var eventMaker = harness.NewAxis("event",
	harness.V("command", func(t *harness.T) cl.Event { return finishedEvent(t, t.Queue()) }),
	harness.V("marker", func(t *harness.T) cl.Event { return axes.FinishedMarker(t, t.Queue()) }),
	harness.V("user", func(t *harness.T) cl.Event { return axes.UserEvent(t, cl.Complete) }),
	harness.V("unset", newUserEvent),
)

var _ = add(
	outParameters("context", "clGetContextInfo", nil, harness.Axes{contextRecipe}, func(t *harness.T) []cl.Query {
		r := contextRecipe.Of(t)(t)
		context := harness.Must(cl.CreateContext(r.properties, len(r.devices), r.devices, r.notify))
		return ask(context.Info, cl.InfoContextReferenceCount, cl.InfoContextNumDevices, cl.InfoContextDevices, cl.InfoContextProperties)
	}),
	outParameters("queue", "clGetCommandQueueInfo", nil, harness.Axes{queueAPI, queueMode, axes.Errcode}, func(t *harness.T) []cl.Query {
		queue := newQueue(t)
		list := ask(queue.Info, cl.InfoQueueContext, cl.InfoQueueDevice, cl.InfoQueueReferenceCount, cl.InfoQueueProperties)
		if t.Device.AtLeast(3, 0) {
			list = append(list, queue.Info(cl.InfoQueuePropertiesArray))
		}
		return list
	}),
	outParameters("event", "clGetEventInfo", nil, harness.Axes{eventMaker, axes.Errcode}, func(t *harness.T) []cl.Query {
		return ask(eventMaker.Of(t)(t).Info,
			cl.InfoEventCommandQueue, cl.InfoEventContext, cl.InfoEventCommandType, cl.InfoEventCommandExecutionStatus, cl.InfoEventReferenceCount)
	}),
	outParameters("profiling", "clGetEventProfilingInfo", nil, nil, func(t *harness.T) []cl.Query {
		event := jobOf(t, command.CopyBuffer).run(t, t.NewQueue(profiling))
		return ask(event.ProfilingInfo, cl.InfoProfilingCommandQueued, cl.InfoProfilingCommandSubmit, cl.InfoProfilingCommandStart, cl.InfoProfilingCommandEnd)
	}),
)
