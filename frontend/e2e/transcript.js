import { writeFileSync } from 'node:fs'
import { join } from 'node:path'

/** A run that is refused an edit, recovers, and commits. */
export function transcript(folder, name, hash, firstEvents = []) {
  const edit = { type: 'tool_use', name: 'Edit', input: { file_path: 'README.md' } }
  const done = { type: 'tool_result' }
  const events = [
    { type: 'user', text: `Task ${name}` },
    ...firstEvents,
    edit,
    { type: 'error', message: 'File has not been read yet.' },
    { ...edit, name: 'Read' },
    done,
    edit,
    done,
    { type: 'tool_use', name: 'Bash', input: { command: 'git commit -am Guide' } },
    { ...done, output: `[main ${hash}] Guide` },
    { type: 'decision', text: 'The guide is written. Confidence: 0.9' },
  ]
  const path = join(folder, `${name}.jsonl`)
  writeFileSync(path, events.map((event) => `${JSON.stringify(event)}\n`).join(''))
  return path
}
