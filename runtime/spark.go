package runtime

import (
	"cmp"
	"context"
	"io"

	"mapwright/model"
	"mapwright/runtime/internal/engine"
	"mapwright/runtime/internal/job"
	"mapwright/runtime/internal/plan"
	"mapwright/runtime/internal/spark"
	"mapwright/runtime/internal/spark/stages"
	"mapwright/runtime/internal/spark/workdir"
	"mapwright/runtime/internal/spark/worker"
)

type (
	// SparkOptions have a run's nodes computed on a Spark cluster: Master, Arguments, Dir, Program, PartBytes,
	// WritesParts and Log.
	SparkOptions = job.SparkOptions
	// SparkPlan says in words how a mapping runs on Spark.
	SparkPlan = stages.Explanation
	// SparkStage is one of its stages.
	SparkStage = stages.StageExplanation
)

// DefaultSparkPartBytes is how much of a source makes one partition, unless the options say otherwise.
const DefaultSparkPartBytes = spark.DefaultPartBytes

// ExplainSpark returns the stages in which [Run] would run a mapping on Spark. It reads only the starts of the sources'
// files, changes nothing, and needs no Spark. A node that cannot run there gives a [*CheckError].
func ExplainSpark(m *model.Mapping, options Options) (*SparkPlan, error) {
	options.Spark = cmp.Or(options.Spark, &SparkOptions{})
	j, err := job.New(m, options)
	if err != nil {
		return nil, err
	}
	if _, err := j.Plan.CheckRunnable(); err != nil {
		return nil, err
	}
	if err := spark.Check(j); err != nil {
		return nil, err
	}
	for _, v := range j.Plan.Graph.Vertices {
		if v.Runs && v.Kind().Stream == model.Originates && !job.ReadsSamples(v, false) {
			if err := j.Sources.Locate(v, false, job.AnyPath).Err; err != nil {
				return nil, plan.AtNode(v.Node, err)
			}
		}
	}
	planned, err := spark.New(j)
	if err != nil {
		return nil, err
	}
	return new(planned.Explain()), nil
}

// FindSparkSubmit returns the path of the spark-submit that a run would start, or says why there is none.
func FindSparkSubmit() (string, error) { return spark.FindSubmit() }

// runOnSpark returns an engine that has the counts of all the nodes. Only the targets run on this machine.
func (r *run) runOnSpark(ctx context.Context, watcher *runObserver) (*engine.Engine, error) {
	planned, err := spark.New(r.job)
	if err != nil {
		return nil, err
	}
	defer planned.Close()
	r.report.Spark = new(planned.Explain())
	err = planned.Submit(ctx, r.committer, r.journalDir, func(done float64) {
		if total := planned.SourceBytes(); r.options.Progress != nil {
			r.options.Progress(Progress{BytesRead: int64(done * float64(total)), BytesTotal: total, IsOnSpark: true})
		}
	})
	results := spark.Results{Counted: engine.ForTargets(r.job.Plan, watcher), Rejects: r.rejects, Warn: r.warnings.add}
	if err == nil {
		err = planned.Collect(&results)
	}
	if err != nil {
		return nil, err
	}
	for _, node := range results.Counted.Nodes() {
		if node.Vertex().Kind().Stream == model.Originates {
			watcher.progress.RowsRead += node.Counts().Read
		}
	}
	r.storage.Inputs.SetAllRead()
	targets := engine.New(r.job.Plan, watcher)
	targets.Loader = r.storage
	planned.AddTargets(targets)
	if err := targets.Run(); err != nil {
		return nil, err
	}
	for _, node := range targets.Nodes() {
		results.Counted.AddTally(node.Vertex(), node.Tally())
	}
	r.report.Spilled = results.Spilled
	r.report.Files, err = planned.StageParts(r.committer, results.Counted)
	return results.Counted, err
}

// SparkTask is one partition of one job of a run on Spark.
type SparkTask struct {
	// Dir is the run's folder.
	Dir            string
	Job, Partition int
}

// Memory returns the most bytes of rows that the task holds, or 0 for the default.
func (t SparkTask) Memory() int64 { return worker.Memory(workdir.Dir(t.Dir)) }

// Run is what an executor starts the program for. In has the blocks of rows for the task, and out takes those it sends.
func (t SparkTask) Run(ctx context.Context, in io.ReaderAt, out io.Writer) error {
	return worker.RunTask(ctx, workdir.Dir(t.Dir), workdir.Task{Job: t.Job, Partition: t.Partition}, in, out)
}

// FinishSparkJob is what Spark's driver starts the program for after each job. It reports whether the run may go on.
func FinishSparkJob(dir string, job int) (goOn bool, err error) {
	return worker.FinishJob(workdir.Dir(dir), job)
}
