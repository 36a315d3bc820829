{ Follows SysUtils in a uses clause, and hides its clocks behind the one that a run's seed sets. }
unit PgClock;
{$mode objfpc}{$R-}{$Q-}

interface

function GetTickCount: LongWord;
function GetTickCount64: QWord;
function Time: TDateTime;
function Now: TDateTime;

implementation

uses PgHooks;

const
  HundredthsADay = 24 * 360000;
  FirstDayOf2000 = 36526;

function GetTickCount: LongWord; begin Result := GetTickCount64 end;
function GetTickCount64: QWord; begin Result := PgHundredths * 10 end;
function Time: TDateTime; begin Result := Frac(Now) end;
function Now: TDateTime; begin Result := FirstDayOf2000 + PgHundredths / Double(HundredthsADay) end;

end.
