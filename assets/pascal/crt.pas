{ Stands in for Crt and WinCrt. The real one takes over Input and sleeps; this one reads from the host,
  and prints ANSI codes. }
unit Crt;
{$mode objfpc}{$R-}{$Q-}

interface

const
  Black = 0; Blue = 1; Green = 2; Cyan = 3; Red = 4; Magenta = 5; Brown = 6; LightGray = 7; DarkGray = 8;
  LightBlue = 9; LightGreen = 10; LightCyan = 11; LightRed = 12; LightMagenta = 13; Yellow = 14; White = 15;
  Blink = 128;
  BW40 = 0; CO40 = 1; BW80 = 2; CO80 = 3; Mono = 7; Font8x8 = 256; C40 = CO40; C80 = CO80;
  ScreenWidth = 80; ScreenHeight = 25;
  ConsoleMaxX = 1024; ConsoleMaxY = 1024; Flushing = False;

type
  TCrtCoord = 1..255;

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
procedure GotoXY32(X, Y: DWord);
function WhereX32: DWord;
function WhereY32: DWord;
procedure Window32(X1, Y1, X2, Y2: DWord);
procedure SetSafeCPSwitching(Switching: Boolean);
procedure SetUseACP(ACP: Boolean);

implementation

uses PgConsole;

var
  ShownAttr: Byte = LightGray;

{ Programs also set TextAttr directly, so colours are sent when text is. }
procedure ShowColours;
const Ansi: array[0..7] of Char = '04261537'; Ink: array[Boolean] of Char = '39';
begin
  if TextAttr = ShownAttr then Exit;
  ShownAttr := TextAttr;
  Emit(#27'[0');
  if TextAttr and $0F <> LightGray then Emit(';' + Ink[TextAttr and 8 > 0] + Ansi[TextAttr and 7]);
  if TextAttr and $70 <> 0 then Emit(';4' + Ansi[TextAttr shr 4 and 7]);
  Emit('m')
end;

procedure GotoXY(X, Y: LongInt);
begin
  if (X > 0) and (Y > 0) then MoveCursor(X + WindMinX - 1, Y + WindMinY - 1)
end;

procedure Window(X1, Y1, X2, Y2: LongInt);
begin
  if (X1 < 1) or (Y1 < 1) or (X2 < X1) or (Y2 < Y1) or (X2 > 255) or (Y2 > 255) then Exit;
  WindMinX := X1; WindMinY := Y1; WindMaxX := X2; WindMaxY := Y2;
  WindMin := (Y1 - 1) shl 8 + X1 - 1;
  WindMax := (Y2 - 1) shl 8 + X2 - 1;
  LeftMargin := X1;
  GotoXY(1, 1)
end;

procedure ClrEol;
var Count: ShortString;
begin
  Str(LongInt(WindMaxX) - CursorX + 1, Count);
  if WindMaxX >= ScreenWidth then Emit(#27'[K') else if CursorX <= WindMaxX then Emit(#27'[' + Count + 'X')
end;

procedure ClrScr;
var Row: LongInt;
begin
  if (WindMin = 0) and (WindMaxX >= ScreenWidth) and (WindMaxY >= ScreenHeight) then Emit(#27'[2J')
  else
    for Row := WindMinY to WindMaxY do
    begin
      MoveCursor(WindMinX, Row);
      ClrEol
    end;
  GotoXY(1, 1)
end;

function ReadKey: Char; begin Result := ReadOneKey end;
function KeyPressed: Boolean; begin Result := PollKey end;
procedure Delay(Milliseconds: LongInt); begin LetTimePass(Milliseconds) end;
procedure AssignCrt(var F: Text); begin AttachToHost(F) end;
procedure CursorTo(X, Y: LongInt); begin GotoXY(X + 1, Y + 1) end;
function WhereX: Byte; begin Result := CursorX - WindMinX + 1 end;
function WhereY: Byte; begin Result := CursorY - WindMinY + 1 end;
procedure InsLine; begin end;
procedure DelLine; begin end;
procedure TextMode(Mode: LongInt); begin Window(1, 1, ScreenWidth, ScreenHeight); ClrScr end;
procedure TextColor(Color: LongInt); begin TextAttr := TextAttr and $70 or Color and $0F end;
procedure TextBackground(Color: LongInt); begin TextAttr := TextAttr and $0F or (Color and 7) shl 4 end;
procedure HighVideo; begin TextAttr := TextAttr or 8 end;
procedure LowVideo; begin TextAttr := TextAttr and not 8 end;
procedure NormVideo; begin TextAttr := LightGray end;
procedure Sound(Hertz: LongInt); begin end;
procedure NoSound; begin end;
procedure CursorOn; begin end;
procedure CursorOff; begin end;
procedure CursorBig; begin end;
procedure InitWinCrt; begin end;
procedure DoneWinCrt; begin end;
procedure GotoXY32(X, Y: DWord); begin GotoXY(X, Y) end;
function WhereX32: DWord; begin Result := WhereX end;
function WhereY32: DWord; begin Result := WhereY end;
procedure Window32(X1, Y1, X2, Y2: DWord); begin Window(X1, Y1, X2, Y2) end;
procedure SetSafeCPSwitching(Switching: Boolean); begin end;
procedure SetUseACP(ACP: Boolean); begin end;

begin
  BeforeText := @ShowColours
end.
