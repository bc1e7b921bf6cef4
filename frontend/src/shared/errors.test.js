import { expect, test } from 'vitest'
import { errorMessage } from './errors'

test.each([
  ['no such branch', 'No such branch.'],
  [new Error('the file is empty'), 'The file is empty.'],
  ['{"isConflict":false,"message":"the model is not set","remedy":"settings"}', 'The model is not set.'],
  ['git fetch failed', 'git fetch failed.'],
  ['config.json is broken', 'config.json is broken.'],
  ['Is it running?', 'Is it running?'],
])('the error "%s" reads as a sentence', (error, sentence) => {
  expect(errorMessage(error)).toBe(sentence)
})
