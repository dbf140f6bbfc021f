/** The JSON that the page and the gateway send each other. It mirrors message.rs. */

type Key = string | { Char: string } | { Ctrl: string };
type Place = [column: number, row: number];
type Run = [first: number, ink: number, paper: number, flags: number, symbols: string];

type FromPage =
  | { token: string | null; path: string; size: Place; touch: boolean }
  | "pong"
  | { size: Place }
  | { key: Key }
  | { paste: string }
  | { click: Place }
  | { right_click: Place }
  | { hover: Place }
  | { tap: Place }
  | { scroll: [...Place, notches: number] };

type ToPage =
  | { type: "ping" | "bell" }
  | { type: "lasting" | "mouse"; value: boolean }
  | { type: "token" | "title" | "copy" | "end"; value: string }
  | { type: "room"; value: string | null }
  | { type: "size"; value: Place }
  | { type: "cells"; value: Run[] }
  | { type: "cursor"; value: Place | null }
  | { type: "buttons"; value: { label: string; key: Key }[] }
  | { type: "news"; value: string[] };

type Send = (message: FromPage) => void;
