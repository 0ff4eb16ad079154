import { expect, test } from 'vitest';
import { differOnlyInTime } from '../../src/diff/times.js';

test.for([
  ['Sent 7:30 PM today', 'Sent 11:05 AM yesterday'],
  ['3 minutes ago', 'an hour ago'],
  ['Seen 5m ago', 'Seen just now'],
  ['Built 2026-01-05T10:00:00Z', 'Built 2026-02-11T23:10:09.120+01:00'],
  ['Monday, January 5th, 2026 at 9:00 am', 'Fri, Feb 13, 2026 at 10:15 pm'],
  ['Due 1/5/26', 'Due 12/25/2026'],
  ['Stand: 5. März 2026', 'Stand: 17.10.2026'],
  ['vor 3 Minuten', 'vor 1 Stunde'],
  ['il y a 2 jours', 'il y a 5 minutes'],
  ['5 de enero de 2026', '11 de marzo de 2026'],
  ['5 минут назад', '21 час назад'],
  ['更新2026年1月5日', '更新2026年12月25日'],
  ['3分钟前', '2小时前'],
  ['© 2025 Fern', '© 2026 Fern'],
])('%s and %s differ only in time', ([one, other]) => {
  expect(differOnlyInTime(one, other)).toBe(true);
});

test.for([
  ['$80.00', '$95.00'],
  ['12.30 €', '14.50 €'],
  ['3 items', '4 items'],
  ['30 days free', '14 days free'],
  ['Version 1.2.10', 'Version 1.3.11'],
  ['2025 orders', '2026 orders'],
  ['3/10', '4/10'],
  ['5 markets', '6 markets'],
  ['Opened 3 minutes ago', 'Closed 5 minutes ago'],
  ['Posted 3 minutes ago', 'Posted'],
  ['10 out of 12', '11 out of 12'],
  ['1 set', '2 set'],
])('%s and %s really differ', ([one, other]) => {
  expect(differOnlyInTime(one, other)).toBe(false);
});
