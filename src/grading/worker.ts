import { SubmissionError, UserError } from "../common/errors.ts";
import { examine } from "./examine.ts";
import type { ExamReply, ExamTask } from "./grader.ts";

export default async function handle({ submission, settings }: ExamTask): Promise<ExamReply> {
  try {
    return await examine(submission, settings);
  } catch (error) {
    if (error instanceof UserError) return { refusal: error.text, isStudents: error instanceof SubmissionError };
    throw error;
  }
}
