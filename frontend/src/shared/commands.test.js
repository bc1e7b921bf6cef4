import { afterEach, expect, test, vi } from 'vitest'
import { COMMANDS, commandForKey, commandForMouseButton, keyLabels } from './commands'

const runOn = (system) => vi.stubGlobal('navigator', { userAgent: system })
const press = (key, modifiers) => ({ key, ctrlKey: false, metaKey: false, altKey: false, ...modifiers })

afterEach(() => vi.unstubAllGlobals())

test('no key belongs to two commands', () => {
  const keys = Object.values(COMMANDS).flatMap((command) => command.keys)
  expect(keys).toEqual([...new Set(keys)])
})

test('a field keeps its letters, and gives up Escape and the keys with a modifier', () => {
  expect(commandForKey(press('j'), false)).toBe('next')
  expect(commandForKey(press('j'), true)).toBeUndefined()
  expect(commandForKey(press('Escape'), true)).toBe('escape')
  expect(commandForKey(press('k', { ctrlKey: true }), true)).toBe('palette')
  expect(commandForKey(press('k', { metaKey: true }), true)).toBe('palette')
})

test('AltGr types a bracket, and does not go back', () => {
  expect(commandForKey(press('[', { ctrlKey: true, altKey: true }), true)).toBeUndefined()
})

test("Option and an arrow moves by a word in a Mac's field, and goes back elsewhere", () => {
  const back = press('ArrowLeft', { altKey: true })
  runOn('Macintosh')
  expect(commandForKey(back, true)).toBeUndefined()
  expect(commandForKey(back, false)).toBe('back')
  runOn('Linux')
  expect(commandForKey(back, true)).toBe('back')
})

test('keys are named as the system names them', () => {
  runOn('Macintosh')
  expect(keyLabels('back')).toEqual(['⌥←', '⌘[', 'Mouse back'])
  runOn('Linux')
  expect(keyLabels('back')).toEqual(['Alt+←', 'Ctrl+[', 'Mouse back'])
})

test("only the mouse's side buttons are commands", () => {
  expect([0, 1, 2, 3, 4].map(commandForMouseButton)).toEqual([undefined, undefined, undefined, 'back', 'forward'])
})
