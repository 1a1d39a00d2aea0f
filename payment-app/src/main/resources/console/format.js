import {el} from './dom.js';

const TONES = {
  completed: 'good', refunded: 'good', charging: 'second', refunding: 'second',
  unknown: 'warn', waiting: 'warn', external: 'warn', failed: 'bad', refund_failed: 'bad',
};

export const number = value => value.toLocaleString('en', {maximumFractionDigits: value < 10 ? 1 : 0});

export const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);

export const words = code => code.replaceAll('_', ' ');

export const time = instant => new Date(instant).toLocaleString('en-GB', {dateStyle: 'medium', timeStyle: 'long'});

export const statusBadge = status => el(`span.badge.${TONES[status] ?? 'muted'}`, words(status));

/** From the decimal text, which is exact where a JavaScript number is not. */
export function money({amount_decimal: amount, currency}) {
  if (amount == null) {
    return '–';
  }
  const digits = amount.split('.')[1]?.length ?? 0;
  return new Intl.NumberFormat('en', {minimumFractionDigits: digits, maximumFractionDigits: digits}).format(amount) + ' ' + currency;
}

export function duration(seconds) {
  const [size, unit] = [[86400, 'd'], [3600, 'h'], [60, 'min']].find(([size]) => seconds >= 2 * size) ?? [1, 's'];
  return `${Math.max(0, Math.floor(seconds / size))} ${unit}`;
}
