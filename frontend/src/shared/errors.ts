/** The ways on that an error can name. Go's `fault` package lists them. */
export type Remedy = 'settings' | 'resetSettings' | 'commits' | 'restore' | 'evaluateAgain'

interface Fault {
  message: string
  remedy?: Remedy | ''
  /** Someone else has changed what was to be saved. */
  isConflict?: boolean
}

/** A binding's error arrives as JSON in a string. Any other is plain text. */
export function readError(error: unknown): Fault {
  const message = error instanceof Error ? error.message : String(error)
  return message.startsWith('{"isConflict":') ? (JSON.parse(message) as Fault) : { message }
}

/** Makes a sentence of an error. Go's are in lower case, with no full stop. */
export function errorMessage(error: unknown): string {
  const { message } = readError(error)
  const startsWithWord = /^[a-z]+ /.test(message) && !message.startsWith('git ')
  const sentence = startsWithWord ? message.charAt(0).toUpperCase() + message.slice(1) : message
  return /[.!?]$/.test(sentence) ? sentence : `${sentence}.`
}
