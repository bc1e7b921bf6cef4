#!/usr/bin/env bash
# Reviews a commit through a real Ollama server, started here on loopback with a tiny model from Hugging Face.
set -euo pipefail
cd "$(dirname "$0")/.."
command -v ollama >/dev/null || { echo "test-model: ollama must be on PATH" >&2; exit 1; }

weights=.tools/SmolLM2-135M-Instruct
mkdir -p "$weights"
for file in config.json tokenizer.json tokenizer_config.json special_tokens_map.json model.safetensors; do
  [ -s "$weights/$file" ] && continue
  curl -fsSL -o "$weights/download" "https://huggingface.co/HuggingFaceTB/SmolLM2-135M-Instruct/resolve/main/$file"
  mv "$weights/download" "$weights/$file"
done

scratch=$(mktemp -d)
address=127.0.0.1:${PORT:-18434}
own_ollama() { HOME=$scratch OLLAMA_MODELS=$scratch/models OLLAMA_HOST=$address OLLAMA_NO_CLOUD=1 exec ollama "$@"; }
(own_ollama serve) >"$scratch/log" 2>&1 &
trap 'kill $!; rm -rf "$scratch"' EXIT
curl -fs --retry 30 --retry-delay 1 --retry-connrefused "http://$address" >/dev/null

cat >"$scratch/Modelfile" <<MODELFILE
FROM $PWD/$weights
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
MODELFILE
(own_ollama create tiny -f "$scratch/Modelfile") >"$scratch/create" 2>&1 || { cat "$scratch/create" >&2; exit 1; }

QUORUM_REAL_PROVIDER=ollama QUORUM_REAL_URL=http://$address QUORUM_REAL_MODEL=tiny \
  go test ./backend/app -count=1 -timeout 20m -run TestARealModel -v
