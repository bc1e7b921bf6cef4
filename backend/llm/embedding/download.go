package embedding

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"

	"quorum/backend/base/fault"
	"quorum/backend/base/files"
)

// Hub is where the model is downloaded from.
const Hub = "https://huggingface.co"

const (
	modelPath = "/Xenova/all-MiniLM-L6-v2/resolve/"
	// revision has the files below, whatever is done to the model later.
	revision = "751bff37182d3f1213fa05d7196b954e230abad9"
)

var errNotThere = errors.New("it has no such file")

// modelFiles are the ONNX export of sentence-transformers/all-MiniLM-L6-v2. The sums pin it, since stored vectors must stay comparable.
var modelFiles = []struct {
	path, sum string
	bytes     int64
}{
	{"config.json", "7135149f7cffa1a573466c6e4d8423ed73b62fd2332c575bf738a0d033f70df7", 650},
	{"tokenizer.json", "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0", 711_661},
	{"onnx/model.onnx", "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e", 90_387_606},
}

// Download puts in a folder those of the model's files that it lacks, and tells of its progress in bytes.
func Download(ctx context.Context, hub, folder string, progress func(done, total int)) error {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	for _, file := range modelFiles {
		target := filepath.Join(folder, path.Base(file.path))
		if _, err := os.Stat(target); err == nil {
			continue
		}
		data, err := fetch(ctx, hub+modelPath+revision+"/"+file.path, file.bytes, progress)
		if errors.Is(err, errNotThere) {
			data, err = fetch(ctx, hub+modelPath+"main/"+file.path, file.bytes, progress) // a mirror may have only that
		}
		if sum := sha256.Sum256(data); err == nil && hex.EncodeToString(sum[:]) != file.sum {
			err = fmt.Errorf("%s is not the file that was expected", file.path)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			return fault.New(
				fault.Unavailable,
				"cannot download the embedding model: %w. Put its files in a folder and set embeddings.directory, or use a server",
				err,
			)
		}
		if err := files.Write(target, data); err != nil {
			return err
		}
	}
	return nil
}

func fetch(ctx context.Context, address string, size int64, progress func(done, total int)) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusNotFound {
		return nil, fmt.Errorf("%s answered %s: %w", request.URL.Host, response.Status, errNotThere)
	}
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %s", request.URL.Host, response.Status)
	}
	const step = 1 << 20
	data := make([]byte, size)
	for done := 0; done < len(data); done += step {
		progress(done, len(data))
		if _, err := io.ReadFull(response.Body, data[done:min(len(data), done+step)]); err != nil {
			return nil, err
		}
	}
	return data, nil
}
