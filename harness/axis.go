package harness

import "fmt"

// Axis is one way in which the cases of a test differ. Its values have the type V.
type Axis[V any] struct {
	dim    dimension
	values []V
}

// AnyAxis is an [Axis] of any type.
type AnyAxis interface {
	Name() string
	ValueNames() []string
	dimension() *dimension
}

// Axes is a list of axes.
type Axes []AnyAxis

type dimension struct {
	name     string
	values   []valueInfo
	implicit bool
}

type valueInfo struct {
	name     string
	needs    Needs
	thorough bool
	since    int
}

// Value is a named value of an axis.
type Value[V any] struct {
	info  valueInfo
	value V
}

// V makes a value. Its name goes into case IDs, so it holds only a-z 0-9 _ . -
func V[T any](name string, value T, needs ...Requirement) Value[T] {
	return Value[T]{valueInfo{name: name, needs: needs}, value}
}

// Thorough keeps the value's cases out of a run without --thorough.
func (v Value[V]) Thorough() Value[V] {
	v.info.thorough = true
	return v
}

// Since marks a value added to an axis that released tests combine in pairs, so that their
// old combinations stay as they are. The round is higher than any used before, from 1.
func (v Value[V]) Since(round int) Value[V] {
	v.info.since = round
	return v
}

// NewAxis makes an axis.
func NewAxis[V any](name string, values ...Value[V]) *Axis[V] {
	axis := &Axis[V]{dim: dimension{name: name}}
	for _, v := range values {
		axis.dim.values = append(axis.dim.values, v.info)
		axis.values = append(axis.values, v.value)
	}
	return axis
}

// Plain makes an axis whose values are their own names.
func Plain[T any](name string, values ...T) *Axis[T] {
	named := make([]Value[T], len(values))
	for i, value := range values {
		named[i] = V(fmt.Sprint(value), value)
	}
	return NewAxis(name, named...)
}

// Implicit leaves the axis out of the IDs that have its first value.
// That lets a released test gain an axis and keep its IDs.
func (a *Axis[V]) Implicit() *Axis[V] {
	a.dim.implicit = true
	return a
}

// Named returns another axis with the same values.
func (a *Axis[V]) Named(name string) *Axis[V] {
	other := *a
	other.dim.name = name
	return &other
}

// Name returns the axis's name.
func (a *Axis[V]) Name() string { return a.dim.name }

// ValueNames lists the names of the axis's values.
func (a *Axis[V]) ValueNames() []string {
	names := make([]string, len(a.values))
	for i, v := range a.dim.values {
		names[i] = v.name
	}
	return names
}

func (a *Axis[V]) dimension() *dimension { return &a.dim }

// Picker is a [Case] or a [T].
type Picker interface{ pick(*dimension) int }

// Of returns the case's value. The case's test must have the axis.
func (a *Axis[V]) Of(c Picker) V { return a.values[a.index(c)] }

// NameOf returns the name of the case's value.
func (a *Axis[V]) NameOf(c Picker) string { return a.dim.values[a.index(c)].name }

// OrFirst returns the case's value, or the axis's first if the test lacks the axis.
func (a *Axis[V]) OrFirst(c Picker) V { return a.values[max(0, c.pick(&a.dim))] }

func (a *Axis[V]) index(c Picker) int {
	i := c.pick(&a.dim)
	if i < 0 {
		panic(fmt.Sprintf("the test does not list the axis %q", a.dim.name))
	}
	return i
}
