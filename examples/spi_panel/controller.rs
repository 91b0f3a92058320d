//! A stand-in for an ST7789 and its wires. It decodes the bytes on the bus into a picture.

use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{self, OutputPin};
use embedded_hal::spi::{self, Operation, SpiDevice};

pub const SIZE: [u32; 2] = [240, 320];

const SET_COLUMNS: u8 = 0x2a;
const SET_ROWS: u8 = 0x2b;
const WRITE_MEMORY: u8 = 0x2c;

/// The chip.
#[derive(Default)]
pub struct Controller {
    /// Big-endian RGB565.
    pub memory: Vec<u8>,
    /// How many bytes have crossed the bus.
    pub received: usize,
    /// The bus fails once `received` has reached this.
    pub fails_at: Option<usize>,
    is_data: bool,
    command: u8,
    /// How many bytes have followed the command.
    position: usize,
    /// The first and last column, and the first and last row, as they were sent.
    window: [[u8; 4]; 2],
}

impl Controller {
    fn receive(&mut self, byte: u8) {
        self.received += 1;
        if !self.is_data {
            (self.command, self.position) = (byte, 0);
            return;
        }
        match self.command {
            SET_COLUMNS => self.window[0][self.position] = byte,
            SET_ROWS => self.window[1][self.position] = byte,
            WRITE_MEMORY => {
                let ends = |[a, b, c, d]: [u8; 4]| {
                    [[a, b], [c, d]].map(u16::from_be_bytes).map(usize::from)
                };
                let [[left, right], [top, bottom]] = self.window.map(ends);
                let (pixel, width) = (self.position / 2, right + 1 - left);
                let (x, y) = (left + pixel % width, top + pixel / width);
                assert!(y <= bottom, "more pixels were sent than the window holds");
                self.memory[(y * SIZE[0] as usize + x) * 2 + self.position % 2] = byte;
            }
            _ => {}
        }
        self.position += 1;
    }
}

/// The chip's SPI bus, its data/command pin, and a delay that takes no time.
#[derive(Clone)]
pub struct Wires(pub Rc<RefCell<Controller>>);

impl Default for Wires {
    fn default() -> Self {
        // A real panel starts with noise in its memory.
        let memory = vec![0xa5; (SIZE[0] * SIZE[1] * 2) as usize];
        Self(Rc::new(RefCell::new(Controller {
            memory,
            ..Controller::default()
        })))
    }
}

impl spi::ErrorType for Wires {
    type Error = spi::ErrorKind;
}

impl SpiDevice for Wires {
    fn transaction(&mut self, operations: &mut [Operation<'_, u8>]) -> Result<(), Self::Error> {
        let mut chip = self.0.borrow_mut();
        for operation in operations {
            match operation {
                _ if chip.fails_at.is_some_and(|count| chip.received >= count) => {
                    return Err(spi::ErrorKind::Overrun);
                }
                Operation::Write(bytes) => bytes.iter().for_each(|&byte| chip.receive(byte)),
                _ => return Err(spi::ErrorKind::Other),
            }
        }
        Ok(())
    }
}

impl digital::ErrorType for Wires {
    type Error = Infallible;
}

impl OutputPin for Wires {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.0.borrow_mut().is_data = false;
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.0.borrow_mut().is_data = true;
        Ok(())
    }
}

impl DelayNs for Wires {
    fn delay_ns(&mut self, _nanoseconds: u32) {}
}
