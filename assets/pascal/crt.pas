{ Stands in for Crt and WinCrt. The real one takes over Input and sleeps; this one reads from the host. }
unit Crt;
{$mode objfpc}{$R-}{$Q-}

interface

const
  Black = 0; Blue = 1; Green = 2; Cyan = 3; Red = 4; Magenta = 5; Brown = 6; LightGray = 7; DarkGray = 8;
  LightBlue = 9; LightGreen = 10; LightCyan = 11; LightRed = 12; LightMagenta = 13; Yellow = 14; White = 15;
  Blink = 128;
  BW40 = 0; CO40 = 1; BW80 = 2; CO80 = 3; Mono = 7; Font8x8 = 256; C40 = CO40; C80 = CO80;
  ScreenWidth = 80; ScreenHeight = 25;

var
  CheckBreak, CheckEOF, CheckSnow, DirectVideo, AutoTracking: Boolean;
  TextAttr: Byte = LightGray;
  LastMode: Word = CO80;
  WindMin: Word = 0;
  WindMax: Word = $184F;
  WindMinX: DWord = 1; WindMinY: DWord = 1; WindMaxX: DWord = ScreenWidth; WindMaxY: DWord = ScreenHeight;
  WindowTitle: array[0..79] of Char;
  ScreenSize, WindowOrg, WindowSize: record X, Y: SmallInt end;

function ReadKey: Char;
function KeyPressed: Boolean;
procedure Delay(Milliseconds: LongInt);
procedure AssignCrt(var F: Text);
procedure GotoXY(X, Y: LongInt);
procedure CursorTo(X, Y: LongInt);
function WhereX: Byte;
function WhereY: Byte;
procedure ClrScr;
procedure ClrEol;
procedure InsLine;
procedure DelLine;
procedure Window(X1, Y1, X2, Y2: LongInt);
procedure TextMode(Mode: LongInt);
procedure TextColor(Color: LongInt);
procedure TextBackground(Color: LongInt);
procedure HighVideo;
procedure LowVideo;
procedure NormVideo;
procedure Sound(Hertz: LongInt);
procedure NoSound;
procedure CursorOn;
procedure CursorOff;
procedure CursorBig;
procedure InitWinCrt;
procedure DoneWinCrt;

implementation

uses PgConsole;

var
  CursorX: Byte = 1;
  CursorY: Byte = 1;

{ In play, what is written on another row starts a new line. }
procedure GotoXY(X, Y: LongInt);
begin
  if Prints and (Y <> CursorY) then Writeln;
  CursorX := X;
  CursorY := Y
end;

function ReadKey: Char; begin Result := ReadOneKey end;
function KeyPressed: Boolean; begin Result := PollKey end;
procedure Delay(Milliseconds: LongInt); begin LetTimePass(Milliseconds) end;
procedure AssignCrt(var F: Text); begin AttachToHost(F) end;
procedure CursorTo(X, Y: LongInt); begin GotoXY(X + 1, Y + 1) end;
function WhereX: Byte; begin Result := CursorX end;
function WhereY: Byte; begin Result := CursorY end;
procedure ClrScr; begin GotoXY(1, 1) end;
procedure ClrEol; begin end;
procedure InsLine; begin end;
procedure DelLine; begin end;
procedure Window(X1, Y1, X2, Y2: LongInt); begin end;
procedure TextMode(Mode: LongInt); begin end;
procedure TextColor(Color: LongInt); begin end;
procedure TextBackground(Color: LongInt); begin end;
procedure HighVideo; begin end;
procedure LowVideo; begin end;
procedure NormVideo; begin end;
procedure Sound(Hertz: LongInt); begin end;
procedure NoSound; begin end;
procedure CursorOn; begin end;
procedure CursorOff; begin end;
procedure CursorBig; begin end;
procedure InitWinCrt; begin end;
procedure DoneWinCrt; begin end;

end.
