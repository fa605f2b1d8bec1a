package spark

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/commit"
	"mapwright/runtime/internal/connect/formats"
	"mapwright/runtime/internal/engine"
	"mapwright/runtime/internal/job"
	"mapwright/runtime/internal/plan"
	"mapwright/runtime/internal/spark/stages"
	"mapwright/runtime/internal/spark/workdir"
	"mapwright/runtime/internal/storage"
)

// partsTarget is a target that is written as a folder with a file from each partition.
type partsTarget struct {
	*model.Vertex
	folder, extension string
}

const partPrefix = "part-"

func hasFile(target *model.Vertex) bool { return target.Database() == nil && !target.HasCommand() }

func whyNoParts(j *job.Job, target *model.Vertex) string {
	const inParts = ", and so cannot be a folder of parts"
	sharesFile := func(other *model.Vertex) bool {
		return other != target && hasFile(other) && j.Paths.PlaceOf(other).Path == j.Paths.PlaceOf(target).Path
	}
	switch file := target.File(); {
	case !hasFile(target):
	case job.ComputesNames(target):
		return "its rows name their files" + inParts
	case file.Append || formats.KeepsOtherContent(*file):
		return "it keeps what its file has" + inParts
	case file.ForTable && target.Marking().Marked:
		return "its file stands for a table that it updates" + inParts
	case slices.ContainsFunc(j.Plan.Targets(), sharesFile):
		return "another target writes the same file" + inParts
	}
	return ""
}

// addParts names the folder like the target's file, without its extension.
func (r *Run) addParts(target *model.Vertex) error {
	path, file, err := r.job.Paths.TargetFile(target, "")
	if err != nil {
		return err
	}
	extension := filepath.Ext(path)
	if file.IsGzipped() {
		extension = filepath.Ext(strings.TrimSuffix(path, extension)) + extension
	}
	r.parts = append(r.parts, &partsTarget{target, strings.TrimSuffix(path, extension), extension})
	copybook, err := absoluteOrEmpty(file.Copybook)
	r.spec.Parts[target.ID] = workdir.Parts{Name: file.Path, Copybook: copybook}
	r.spec.Inputs.WritesParts[target.ID] = true
	return err
}

func (t *partsTarget) path(partition int) string {
	return filepath.Join(t.folder, fmt.Sprintf("%s%05d%s", partPrefix, partition, t.extension))
}

// jobOf returns the job that writes a target's parts.
func (r *Run) jobOf(t *partsTarget) *stages.Job {
	return r.Jobs[slices.IndexFunc(r.Jobs, func(each *stages.Job) bool { return each.Reports[t.Vertex] })]
}

// claimParts reserves the new parts, and has those that only an earlier run had removed with the publishing.
func (r *Run) claimParts(t *partsTarget, committer *commit.Committer) error {
	partitions := r.jobOf(t).Stage.Partitions
	for partition := range partitions {
		if err := r.job.Claims.Claim(t.path(partition), t.Name); err != nil {
			return err
		}
	}
	old, _ := os.ReadDir(t.folder) // A folder that cannot be read cannot be written either.
	for _, entry := range old {
		number, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(entry.Name(), partPrefix), t.extension))
		if err != nil || number < partitions || filepath.Base(t.path(number)) != entry.Name() {
			continue
		}
		if err := r.job.Claims.Claim(t.path(number), t.Name); err != nil {
			return err
		}
		committer.Remove(t.path(number))
	}
	return nil
}

// StageParts hands the targets' parts to the committer, and lists their folders. It follows [Run.Collect].
func (r *Run) StageParts(
	committer *commit.Committer, counted *engine.Engine,
) (folders []storage.FileReport, err error) {
	for _, t := range r.parts {
		written := r.jobOf(t)
		for partition := range written.Stage.Partitions {
			file, err := committer.Stage(t.path(partition))
			if err == nil {
				err = file.Adopt(r.dir.PartPath(workdir.Task{Job: written.Number, Partition: partition}, t.ID))
			}
			if err != nil {
				return nil, plan.AtNode(t.Node, err)
			}
		}
		rows := counted.NodeOf(t.Vertex).Counts().Written
		folders = append(folders, storage.FileReport{Path: t.folder, Node: t.Name, Rows: rows})
	}
	return folders, nil
}
