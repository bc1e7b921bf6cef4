import { expect, test } from 'vitest'
import { linkTo, readParams, withParams } from './links'

test('any text survives an address', () => {
  for (const person of ['ana+work@example.com', 'a&b=c#d', '100%', '李 明', '']) {
    const query = withParams('', linkTo.profile(person).params)
    expect(readParams(query, { person: 'nobody' })).toEqual({ person })
  }
})

test('parameters are read as the types of their defaults', () => {
  const defaults = { months: 3, everywhere: true, team: 'all' }
  expect(readParams('?months=12&everywhere=false&other=1', defaults)).toEqual({
    months: 12,
    everywhere: false,
    team: 'all',
  })
})

test('a link keeps the parameters that it does not name', () => {
  expect(withParams('?team=web&tab=okrs', { tab: 'profile' })).toBe('?tab=profile&team=web')
})

test('equal addresses are equal strings', () => {
  expect(withParams('?b=2', { a: 1 })).toBe(withParams('?a=1', { b: 2 }))
  expect(withParams('', {})).toBe('')
})
