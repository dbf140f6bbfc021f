use super::*;

const PATIENCE: Duration = Duration::from_secs(60);

/// The lines that `command` prints, and the fault that ends them.
async fn transcript(command: &str) -> (Vec<String>, String) {
    let (mut program, mut lines) = (Program::spawn(command).unwrap(), Vec::new());
    loop {
        match timeout(PATIENCE, program.line()).await.unwrap() {
            Ok(line) => lines.push(line),
            Err(fault) => return (lines, fault.to_string()),
        }
    }
}

#[tokio::test]
async fn a_line_larger_than_a_pipe_goes_in_and_comes_out() {
    let mut program = Program::spawn("cat").unwrap();
    let longest = "x".repeat(LINE_LIMIT);
    for line in [" ", &longest] {
        program.send(line.to_owned()).unwrap();
    }
    assert!(program.line().await.unwrap() == longest);
    program.send(format!("{longest}x")).unwrap();
    assert!(matches!(program.line().await, Err(ProgramError::TooLong(_))));
}

#[tokio::test]
async fn a_crash_is_told_with_the_last_line_even_if_a_child_holds_the_pipe() {
    let (lines, fault) = transcript(r"sleep 600 & printf 'one\r\n\033[2Jtwo'; exit 3").await;
    assert_eq!(lines, ["one"]);
    assert_eq!(fault, "exited with status 3 after printing `[2Jtwo`");
}

#[tokio::test]
async fn bytes_that_are_not_text_are_quoted() {
    let (_, fault) = transcript(r"printf 'a\377b\n'").await;
    assert_eq!(fault, "printed a line that is not UTF-8: `a\u{fffd}b`");
}

#[tokio::test]
async fn a_flood_of_blank_lines_does_not_outlast_the_deadline() {
    let mut program = Program::spawn("yes ''").unwrap();
    assert_eq!(program.line_by(Instant::now() + Duration::from_millis(50)).await, Ok(None));
}

#[tokio::test]
async fn input_for_a_program_that_never_reads_is_bounded() {
    let mut program = Program::spawn("sleep 600").unwrap();
    let sent: Vec<_> = (0..5).map(|_| program.send("x".repeat(LINE_LIMIT - 1))).collect();
    assert_eq!(sent[3..], [Ok(()), Err(ProgramError::InputFull)]);
}

#[tokio::test]
async fn dropping_a_program_kills_its_children() {
    let mut program = Program::spawn("sleep 600 & echo started; wait").unwrap();
    program.line().await.unwrap();
    let Program { process_group, mut output, .. } = program;
    drop(process_group);
    // The pipe ends only when every process that holds it is gone.
    assert_eq!(timeout(PATIENCE, output.read(&mut [0])).await.unwrap().unwrap(), 0);
}
