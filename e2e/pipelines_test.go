package e2e

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// ciJob is a script, and the variables that a CI system would give it.
type ciJob struct {
	script string
	env    []string
}

func newCIJob(script string, variables ...map[string]string) ciJob {
	job := ciJob{script: script}
	for _, set := range variables {
		for name, value := range set {
			job.env = append(job.env, name+"="+value)
		}
	}
	return job
}

func decodeExample(t *testing.T, name string, documents ...any) {
	t.Helper()
	decoder := yaml.NewDecoder(strings.NewReader(machine{dir: root}.read(t, "examples/"+name)))
	for _, document := range documents {
		if err := decoder.Decode(document); err != nil {
			t.Fatal(err)
		}
	}
}

// runPipeline runs the jobs on a driver with a few failures, of which the baseline lists one and then all.
func runPipeline(t *testing.T, shards []ciJob, gate ciJob) (m machine, failedShards int) {
	t.Helper()
	m = inFolder(t, "ci/baseline.csv", badRead+",Fail\n")
	run := func(job ciJob) outcome {
		return m.with(knownBug, append(job.env, "CASES=buffers/read/type=*t4/flags=alloc_copy_host_ptr")...).shell(t, job.script)
	}
	for _, shard := range shards {
		if run(shard).status != 0 {
			failedShards++
		}
	}
	run(gate).expect(t, 1, "new failures", "1 failed as expected")
	m.write(t, "ci/baseline.csv", "buffers/read/*=alloc_copy_host_ptr,Fail\n")
	run(gate).expect(t, 0, "PASSED")
	if cases := m.readJUnit(t, "junit.xml"); len(cases) != len(readResults(t, m.path("results.json")).Cases) {
		t.Errorf("JUnit has %d cases, and results.json another number", len(cases))
	}
	return m, failedShards
}

func TestGitLabExample(t *testing.T) {
	var file struct {
		Variables   map[string]string
		Shard, Gate struct {
			Parallel int
			Script   []string
		}
	}
	decodeExample(t, "gitlab-ci.yml", &file)
	var shards []ciJob
	for i := range file.Shard.Parallel {
		node := map[string]string{"CI_NODE_INDEX": fmt.Sprint(i + 1), "CI_NODE_TOTAL": fmt.Sprint(file.Shard.Parallel)}
		shards = append(shards, newCIJob(strings.Join(file.Shard.Script, "\n"), file.Variables, node))
	}
	runPipeline(t, shards, newCIJob(strings.Join(file.Gate.Script, "\n"), file.Variables))
}

func TestGitHubExample(t *testing.T) {
	var file struct {
		Env  map[string]string
		Jobs map[string]struct {
			Strategy struct{ Matrix struct{ Shard []string } }
			Env      map[string]string
			Steps    []struct{ Run string }
		}
	}
	decodeExample(t, "github-actions.yml", &file)
	scriptOf := func(job string) (script string) {
		for _, step := range file.Jobs[job].Steps {
			script += step.Run + "\n"
		}
		return script
	}
	var shards []ciJob
	matrix := file.Jobs["shard"].Strategy.Matrix.Shard
	for _, k := range matrix {
		job := newCIJob(scriptOf("shard"), file.Env, file.Jobs["shard"].Env)
		for i := range job.env {
			job.env[i] = strings.NewReplacer("${{ matrix.shard }}", k, "${{ strategy.job-total }}", fmt.Sprint(len(matrix))).Replace(job.env[i])
		}
		shards = append(shards, job)
	}
	m, _ := runPipeline(t, shards, newCIJob(scriptOf("gate"), file.Env, map[string]string{"GITHUB_STEP_SUMMARY": "summary"}))
	if summary := m.read(t, "summary"); !strings.HasPrefix(summary, "# clconform: FAILED") {
		t.Errorf("the job summary is:\n%s", summary)
	}
}

func TestGitHubExamplePassesActionlint(t *testing.T) {
	execute(t, exec.Command(needProgram(t, "actionlint"), filepath.Join(root, "examples/github-actions.yml"))).expect(t, 0)
}

type kubernetesJob struct {
	Spec struct {
		Completions int
		Template    struct {
			Spec struct {
				Containers [1]struct {
					Command [3]string // sh -c SCRIPT
					Env     []struct{ Name, Value string }
				}
			}
		}
	}
}

func (k kubernetesJob) pod(index int) ciJob {
	container := k.Spec.Template.Spec.Containers[0]
	variables := map[string]string{"JOB_COMPLETION_INDEX": fmt.Sprint(index), "SCRIPT": container.Command[2]}
	for _, v := range container.Env {
		variables[v.Name] = v.Value
	}
	return newCIJob(strings.Join(container.Command[:2], " ")+` "$SCRIPT"`, variables)
}

func TestKubernetesExample(t *testing.T) {
	var shard, gate kubernetesJob
	decodeExample(t, "kubernetes-job.yml", &shard, &gate)
	var pods []ciJob
	for index := range shard.Spec.Completions {
		pods = append(pods, shard.pod(index))
	}
	if _, failed := runPipeline(t, pods, gate.pod(0)); failed > 0 {
		t.Errorf("%d pods failed, and Kubernetes would start them again", failed)
	}
}
