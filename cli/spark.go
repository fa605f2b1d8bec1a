package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	doc "mapwright/model/workflow"
	"mapwright/runtime"
)

// sparkFlags are those of a run on Spark.
type sparkFlags struct {
	options  runtime.SparkOptions
	explains bool
}

func (f *sparkFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.options.Master, "spark", "",
		"compute on the Spark cluster `MASTER`; options for spark-submit follow a --")
	flags.BoolVar(&f.explains, "explain", false, "print the stages of a run on Spark, and run nothing")
	flags.StringVar(&f.options.Dir, "spark-dir", "", "keep the working files in `DIR`, which Spark's machines share")
	flags.Var(byteSize{&f.options.PartBytes, "128MiB"}, "spark-split", "how much of a source makes one partition")
	flags.BoolVar(&f.options.WritesParts, "spark-parts", false, "write each target's file as a folder of parts")
	flags.StringVar(&f.options.Program, "spark-program", "", "the `FILE` of mapwright for Spark's machines to run")
	flags.StringVar(&f.options.Log, "spark-log", "", "add all that Spark prints to `FILE`")
	command.MarkFlagsMutuallyExclusive("spark", "dry-run")
}

// beforeSubmitOptions checks only the arguments before a -- that follows the job.
func beforeSubmitOptions(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if at := command.ArgsLenAtDash(); at > 0 && command.Flags().Changed("spark") {
			args = args[:at]
		}
		return check(command, args)
	}
}

// apply sets the options for Spark, if the flags ask for it.
func (f *sparkFlags) apply(command *cobra.Command, to *runtime.Options, submitOptions []string) error {
	if !f.explains && !command.Flags().Changed("spark") {
		return refuseFlags(command, "a run with --spark",
			"spark-dir", "spark-split", "spark-parts", "spark-program", "spark-log")
	}
	if !f.explains && f.options.Master == "" {
		return &runtime.OptionError{Reason: `--spark needs a master, such as yarn, spark://HOST:7077 or "local[*]"`}
	}
	f.options.Arguments, to.Spark = submitOptions, &f.options
	return nil
}

// sessionPlan is the plan of one session of a workflow.
type sessionPlan struct {
	Session string `json:"session"`
	*runtime.SparkPlan
	// Error says why there is none, as when an earlier task is to write its source.
	Error string `json:"error,omitzero"`
}

func explainSpark(command *cobra.Command, options runtime.Options, asJSON bool) error {
	if doc.IsFile(options.Path) {
		return explainSessions(command, options, asJSON)
	}
	m, err := openWith(&options)
	if err != nil {
		return err
	}
	planned, err := runtime.ExplainSpark(m, options)
	if refusal, ok := errors.AsType[*runtime.CheckError](err); ok {
		printProblems(command.ErrOrStderr(), options.Path, refusal.Problems)
		return errReported
	}
	switch {
	case err != nil:
		return err
	case asJSON:
		return printJSON(command.OutOrStdout(), planned)
	}
	_, err = fmt.Fprint(command.OutOrStdout(), printable(planned.String()))
	return err
}

func explainSessions(command *cobra.Command, options runtime.Options, asJSON bool) error {
	_, sessions, err := openSessions(options.Path, options)
	if err != nil {
		return err
	}
	var refused error
	plans := make([]sessionPlan, len(sessions))
	for i, session := range sessions {
		plans[i].Session = session.Located.Path()
		if plans[i].SparkPlan, err = runtime.ExplainSpark(session.Mapping, session.Options); err != nil {
			plans[i].Error = err.Error()
		}
		if _, isRefused := errors.AsType[*runtime.CheckError](err); isRefused {
			refused = errReported
		}
	}
	if asJSON {
		return cmp.Or(printJSON(command.OutOrStdout(), plans), refused)
	}
	for _, planned := range plans {
		text := "Its stages are not known: " + planned.Error + "\n"
		if planned.SparkPlan != nil {
			text = planned.String()
		}
		fmt.Fprintf(command.OutOrStdout(), "Session %s\n%s\n", oneLine(planned.Session), printable(text))
	}
	return refused
}

// errDataStopsRun ends spark-worker with the status by which Spark's driver knows not to start the next job.
var errDataStopsRun = errors.New("the data stops the run")

func sparkWorkerCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "spark-worker DIR JOB [PARTITION]",
		Short:  "Compute a partition for Spark, or sum up a job",
		Hidden: true,
		Args:   cobra.RangeArgs(2, 3),
		RunE: func(command *cobra.Command, args []string) (err error) {
			task := runtime.SparkTask{Dir: args[0]}
			if task.Job, err = strconv.Atoi(args[1]); err != nil {
				return err
			}
			if len(args) == 2 {
				goOn, err := runtime.FinishSparkJob(task.Dir, task.Job)
				if err == nil && !goOn {
					return errDataStopsRun
				}
				return err
			}
			if task.Partition, err = strconv.Atoi(args[2]); err != nil {
				return err
			}
			defer limitMemory(runtime.Options{Memory: task.Memory()})()
			return task.Run(command.Context(), os.Stdin, command.OutOrStdout())
		},
	}
}
