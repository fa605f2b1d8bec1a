package commit

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// absolute cleans the path, as Windows itself does before it follows links.
func absolute(path string) (string, error) {
	return filepath.Abs(path)
}

func identify(at location) (fileID, bool) {
	if at.info == nil || !at.info.Mode().IsRegular() {
		return fileID{}, false
	}
	file, err := os.Open(at.real)
	if err != nil {
		return fileID{}, false
	}
	defer func() { _ = file.Close() }()
	var info syscall.ByHandleFileInformation
	if syscall.GetFileInformationByHandle(syscall.Handle(file.Fd()), &info) != nil {
		return fileID{}, false
	}
	index := uint64(info.FileIndexHigh)<<32 | uint64(info.FileIndexLow)
	// Some network drives number every file 0.
	return fileID{device: uint64(info.VolumeSerialNumber), index: index}, index != 0
}

// checkWritable also notices a file that a program such as Excel holds open.
func checkWritable(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

// copyOwner leaves the file with the access rights that it inherits from its folder.
func copyOwner(*os.File, fs.FileInfo) {}

// syncFolder does nothing: NTFS logs changes to names itself.
func syncFolder(string) {}

// groupOf knows no group: on Windows a new file gets its access rights from its folder.
func groupOf(fs.FileInfo) (group int, known bool) { return 0, false }
